"""Checks that each source file includes only what its layer may. See docs/architecture.md."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each list runs from the lowest layer to the highest.
DEVICE = ["core", "access", "collective", "pointwise", "sampling", "skeletons", "fusion"]
SHARED = [*(f"device/{folder}" for folder in DEVICE), "runtime", "arguments", "ranking"]
MODULES = [
    "arithm",
    "filters",
    "warping",
    "imgproc",
    "features",
    "optflow",
    "stereo",
    "bgsegm",
    "inference",
    "training",
    "interop",
    "core",
]
LAYERS = SHARED + MODULES

# NVRTC can compile these. Standard headers come through device/core/portability.hpp.
OUTSIDE_HEADERS_OF_DEVICE = {"opencv2/warpcv/element_depth.hpp", "cuda_fp16.h", "cuda_bf16.h"}
PLAIN_PUBLIC_HEADERS = {"opencv2/warpcv/element_depth.hpp", "opencv2/warpcv/types.hpp"}

INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def layer_of(path: str) -> str | None:
    return next((layer for layer in LAYERS if path.startswith(f"{layer}/")), None)


def outside_objection(file: str, header: str) -> str | None:
    """Why the file may not include this header, which is not in the source tree."""
    if file.startswith("device/") and file != "device/core/portability.hpp":
        if header not in OUTSIDE_HEADERS_OF_DEVICE:
            return "device/ must compile with NVRTC; use device/core/portability.hpp"
    elif file.endswith((".cu", ".cuh")):
        if header.startswith("opencv2/") and header not in PLAIN_PUBLIC_HEADERS:
            return "kernel files include no OpenCV header"
    elif file.startswith("runtime/") and header.startswith("opencv2/core/cuda"):
        return "runtime/ works without cv::cuda, because the core layer is built on it"
    return None


def inside_objection(layer: str, header: str) -> str | None:
    """Why a file of this layer may not include this header of the source tree."""
    owner = layer_of(header)
    if owner is None or ".." in header:
        return "name a header by its path from src/"
    if LAYERS.index(owner) > LAYERS.index(layer):
        return f"{owner} is a higher layer than {layer}"
    if owner != layer and owner in MODULES and header != f"{owner}/steps.hpp":
        return f"other modules may include only {owner}/steps.hpp"
    return None


def findings(root: Path) -> Iterator[str]:
    for path in sorted(filter(Path.is_file, root.rglob("*"))):
        file = path.relative_to(root).as_posix()
        layer = layer_of(file)
        if layer is None:
            yield f"{path}: its folder is in no layer of {Path(__file__).name}"
            continue
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if not (match := INCLUDE.match(line)):
                continue
            quote, header = match.groups()
            if layer_of(header) or (quote == '"' and not header.startswith("opencv2/")):
                objection = inside_objection(layer, header)
            else:
                objection = outside_objection(file, header)
            if objection:
                yield f"{path}:{number}: {header}: {objection}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="modules/warpcv/src")
    found = list(findings(parser.parse_args().root))
    for finding in found:
        print(finding)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
