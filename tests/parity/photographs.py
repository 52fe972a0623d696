"""The pictures that the scripts compare on, and their reports."""

import argparse
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike


def colour_photographs(
    folder: Path, patterns: tuple[str, ...] = ("*.jpg",)
) -> dict[str, np.ndarray]:
    """The photographs of a folder that are in colour, as BGR."""
    paths = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    images = ((path.name, cv2.imread(str(path))) for path in paths)
    return {
        name: image
        for name, image in images
        if image is not None and np.ptp(image, axis=2).mean() > 2
    }


def parse_photographs(description: str | None) -> dict[str, np.ndarray]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("photographs", type=Path, help="OpenCV's folder samples/data")
    return colour_photographs(parser.parse_args().photographs, ("*.jpg", "*.png"))


def largest(actual: ArrayLike, expected: ArrayLike) -> float:
    """The largest difference, which is infinite if the shapes differ."""
    first, second = np.asarray(actual, float), np.asarray(expected, float)
    return float(np.abs(first - second).max(initial=0)) if first.shape == second.shape else np.inf


def report(title: str, errors: dict[str, tuple[float, float]]) -> bool:
    """Each error is paired with its limit."""
    passed = all(error <= limit for error, limit in errors.values())
    figures = ", ".join(f"{name} {error:.2g}" for name, (error, _) in errors.items())
    print(f"{title:52} {figures}", "ok" if passed else "FAILED", flush=True)
    return passed
