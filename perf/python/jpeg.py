"""Times JpegDecoder beside torchvision and cv2, on files that it makes from a folder of
photographs. It prints Markdown tables."""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
import torchvision
import warpcv
from numpy.typing import NDArray

ROUNDS = 15
# A slow decoder gets fewer rounds.
SECONDS_PER_TIMING = 0.5
IMAGENET = (500, 375)
NO_LIMIT = 1 << 28

Pixels = NDArray[Any]
Decode = Callable[[], Sequence[Any]]


@dataclass
class Workload:
    count: int
    size: tuple[int, int]
    quality: int
    progressive: bool = False

    def __str__(self) -> str:
        kind = ", progressive" if self.progressive else ""
        return f"{self.count} x {self.size[0]}x{self.size[1]}, quality {self.quality}{kind}"


WORKLOADS = [
    Workload(256, IMAGENET, 96),
    Workload(256, IMAGENET, 85),
    Workload(256, IMAGENET, 100),
    Workload(32, IMAGENET, 96),
    Workload(1, IMAGENET, 96),
    Workload(1, (1920, 1080), 90),
    Workload(1, (4000, 3000), 90),
    Workload(8, (4000, 3000), 90),
    Workload(32, IMAGENET, 96, progressive=True),
]


def make_file(workload: Workload, photographs: list[Pixels], index: int) -> Pixels:
    """Returns a 4:2:0 file. Heights vary, a quarter are upright, and half have optimised tables."""
    width, height = workload.size
    if workload.count > 1:
        height = round(height * random.Random(index).uniform(0.8, 1.2))
    if index % 4 == 3:
        width, height = height, width
    # A large picture is a mosaic, because an enlarged one would have little detail.
    side = -(-width // 640)
    cell = (width // side, height // side)
    cells = [
        cv2.resize(photographs[(index + i) % len(photographs)], cell, interpolation=cv2.INTER_AREA)
        for i in range(side * side)
    ]
    mosaic = np.vstack([np.hstack(cells[row::side]) for row in range(side)])
    options = [cv2.IMWRITE_JPEG_QUALITY, workload.quality, cv2.IMWRITE_JPEG_OPTIMIZE, index % 2]
    options += [cv2.IMWRITE_JPEG_PROGRESSIVE, int(workload.progressive)]
    return cv2.imencode(".jpg", cv2.resize(mosaic, (width, height)), options)[1].ravel()


def on_warpcv(decoder: warpcv.JpegDecoder, files: list[Pixels]) -> Decode:
    like = torch.empty(0, dtype=torch.uint8, device="cuda")

    def decode() -> Sequence[Any]:
        images, errors = decoder.decodeBatch(files, warpcv.JPEG_COLOR_RGB, like=like)
        if any(errors):
            raise SystemExit(max(errors))
        return images

    return decode


def on_torchvision(files: list[Pixels]) -> Decode:
    tensors = [torch.from_numpy(file) for file in files]
    return lambda: torchvision.io.decode_jpeg(tensors, device="cuda")


def timed(decode: Decode) -> tuple[float, float]:
    """Returns the milliseconds until the images are ready, and the process's CPU time in them."""
    torch.cuda.synchronize()
    wall, cpu = time.perf_counter(), time.process_time()
    decode()
    torch.cuda.synchronize()
    return (time.perf_counter() - wall) * 1e3, (time.process_time() - cpu) * 1e3


def median_times(decode: Decode) -> str:
    deadline = time.perf_counter() + SECONDS_PER_TIMING
    times = [timed(decode)]
    while len(times) < ROUNDS and time.perf_counter() < deadline:
        times.append(timed(decode))
    wall, cpu = (statistics.median(column) for column in zip(*times, strict=True))
    return f"{wall:.2f} ({cpu:.1f})"


def largest_difference(images: Sequence[torch.Tensor], expected: Sequence[Pixels]) -> int:
    return max(
        int((image.short() - torch.from_numpy(pixels).cuda()).abs().max())
        for image, pixels in zip(images, expected, strict=True)
    )


def measure(
    decoders: list[warpcv.JpegDecoder], files: list[Pixels], threads: ThreadPoolExecutor
) -> list[str]:
    def on_host() -> Sequence[Any]:
        return list(threads.map(lambda file: cv2.imdecode(file, cv2.IMREAD_COLOR_RGB), files))

    ours = [on_warpcv(decoder, files) for decoder in decoders]
    theirs = on_torchvision(files)
    expected = on_host()
    results = [decode() for decode in ours] + [[image.permute(1, 2, 0) for image in theirs()]]
    differences = ", ".join(str(largest_difference(images, expected)) for images in results)
    del results
    return [*(median_times(decode) for decode in (*ours, theirs, on_host)), differences]


def report_first_calls(engines: dict[str, int], files: list[Pixels]) -> None:
    print("| Engine | First decoder's first batch | A later one's | Destroying it |")
    print("|---|--:|--:|--:|")
    for name, engine in engines.items():
        times = []
        for _ in range(2):
            decode = on_warpcv(warpcv.JpegDecoder(NO_LIMIT, engine), files)
            times.append(timed(decode)[0])
            start = time.perf_counter()
            del decode
            destroying = (time.perf_counter() - start) * 1e3
        print(f"| {name} | {times[0]:.1f} | {times[1]:.1f} | {destroying:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photographs", type=Path, help="a folder of .jpg or .jpeg files")
    folder = parser.parse_args().photographs
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in (".jpg", ".jpeg"))
    images = (cv2.imread(str(path)) for path in paths[:256])
    photographs = [image for image in images if image is not None and min(image.shape[:2]) >= 300]
    if not photographs:
        parser.error(f"{folder} holds no JPEG file of at least 300x300")
    engines = {"Kernels": warpcv.JPEG_ENGINE_KERNELS, "Hardware": warpcv.JPEG_ENGINE_HARDWARE}
    threads = ThreadPoolExecutor(cv2.getNumThreads())

    def files_of(workload: Workload) -> list[Pixels]:
        indices = range(workload.count)
        return list(threads.map(lambda index: make_file(workload, photographs, index), indices))

    print(
        f"{torch.cuda.get_device_name()}, torchvision {torchvision.__version__}, "
        f"{cv2.getNumThreads()} host threads, in milliseconds (of CPU time)\n"
    )
    report_first_calls(engines, files_of(WORKLOADS[0]))
    print("\n| Files | Mean kB | Kernels | Hardware | torchvision | `cv2` | Levels from `cv2` |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    decoders = [warpcv.JpegDecoder(NO_LIMIT, engine) for engine in engines.values()]
    for workload in WORKLOADS:
        files = files_of(workload)
        kilobytes = statistics.mean(file.size for file in files) / 1e3
        cells = " | ".join(measure(decoders, files, threads))
        print(f"| {workload} | {kilobytes:.0f} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
