"""Takes a CuPy image to a PyTorch tensor with no copy, replays that in a CuPy graph, and times it
beside the same steps in plain CuPy."""

from __future__ import annotations

import statistics
from collections.abc import Callable

import cupy as cp
import torch
import warpcv

FRAME = (1080, 1920, 3)
SIDE = 640
MEAN = (0.485, 0.456, 0.406)
STD = (0.229, 0.224, 0.225)
CALLS = 20


class PlainCupy:
    """A bilinear resize, BGR to RGB, normalisation and HWC to CHW. Its tables are made once."""

    def __init__(self) -> None:
        self.taps = [self.taps_along(axis) for axis in (0, 1)]
        self.mean = 255 * cp.array(MEAN, cp.float32)
        self.scale = 1 / (255 * cp.array(STD, cp.float32))

    @staticmethod
    def taps_along(axis: int) -> tuple[cp.ndarray, cp.ndarray, cp.ndarray]:
        places = ((cp.arange(SIDE) + 0.5) * FRAME[axis] / SIDE - 0.5).clip(0, FRAME[axis] - 1)
        first = places.astype(cp.int32)
        weights = (places - first).astype(cp.float32).reshape(SIDE, *[1] * (2 - axis))
        return first, (first + 1).clip(0, FRAME[axis] - 1), weights

    def __call__(self, frame: cp.ndarray, blob: cp.ndarray) -> None:
        image = frame
        for axis, (first, second, weights) in enumerate(self.taps):
            image = image.take(first, axis) * (1 - weights) + image.take(second, axis) * weights
        cp.multiply(image[..., ::-1] - self.mean, self.scale, out=blob[0].transpose(1, 2, 0))


def captured(stream: cp.cuda.Stream, call: Callable[[], object], count: int) -> cp.cuda.Graph:
    # This fills CuPy's pool and compiles its kernels.
    call()
    stream.synchronize()
    stream.begin_capture()
    for _ in range(count):
        call()
    return stream.end_capture()


def microseconds(stream: cp.cuda.Stream, call: Callable[[], object]) -> float:
    """GPU time of a call, replayed in a graph so that Python is not timed."""
    graph = captured(stream, call, CALLS)
    start, end = cp.cuda.Event(), cp.cuda.Event()
    times = []
    for _ in range(11):
        start.record(stream)
        graph.launch(stream)
        end.record(stream)
        end.synchronize()
        times.append(float(cp.cuda.get_elapsed_time(start, end)) * 1000 / CALLS)
    return statistics.median(times)


def require(holds: bool, claim: str) -> None:
    if not holds:
        raise SystemExit(f"Failed: {claim}")
    print(f"Checked: {claim}")


def run(stream: cp.cuda.Stream) -> None:
    param = warpcv.Image2BlobParams()
    param.size = (SIDE, SIDE)
    param.swapRB = True
    param.setMeanStd(MEAN, STD)

    frame = cp.random.randint(0, 256, FRAME, cp.uint8)
    blob = warpcv.blobFromImageWithParams(frame, param)
    tensor = torch.from_dlpack(blob)
    require(warpcv.asGpuMat(frame).cudaPtr() == frame.data.ptr, "WarpCV reads CuPy's memory")
    require(tensor.data_ptr() == blob.data.ptr, "PyTorch reads the result's memory")

    plain = PlainCupy()
    expected = cp.empty(blob.shape, cp.float32)

    def fused() -> None:
        warpcv.blobFromImageWithParams(frame, param, blob)

    graph = captured(stream, fused, 1)
    frame[...] = cp.random.randint(0, 256, FRAME, cp.uint8)
    graph.launch(stream)
    plain(frame, expected)
    stream.synchronize()
    levels = float((tensor - torch.from_dlpack(expected)).abs().max()) * 255 * min(STD)
    # WarpCV rounds the resized image to 8 bits, as cv2.resize does.
    require(levels <= 1, "a replayed graph gives CuPy's values for a new frame, to a grey level")

    ours = microseconds(stream, fused)
    theirs = microseconds(stream, lambda: plain(frame, expected))
    name = cp.cuda.runtime.getDeviceProperties(warpcv.getDevice())["name"].decode()
    print(f"{name}: WarpCV {ours:.1f} microseconds, CuPy {theirs:.1f}, {theirs / ours:.1f}x")


if __name__ == "__main__":
    with cp.cuda.Stream(non_blocking=True) as own_stream:
        run(own_stream)
