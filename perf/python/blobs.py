"""Times the eight blob workloads from Python, beside torchvision and torch.compile, and measures
how long a call takes the host. It prints Markdown tables."""

import itertools
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

import torch
import torchvision
import warpcv
from torchvision.transforms.v2 import functional

MEAN = [0.485, 0.456, 0.406]
STD = [0.229, 0.224, 0.225]
FULL_HD = (1920, 1080)
ROUNDS = 9
# Inputs take turns until they fill this much, so that none is read from the GPU's cache.
ROTATION_BYTES = 128 << 20

Pipeline = Callable[[torch.Tensor], torch.Tensor]


@dataclass
class Workload:
    count: int
    image: tuple[int, int]
    blob: tuple[int, int]
    crops: bool = False

    def __str__(self) -> str:
        source = "crops" if self.crops else "{}x{}".format(*self.image)
        return f"{self.count} x {source} to {self.blob[0]}x{self.blob[1]}"


WORKLOADS = [
    Workload(1, (640, 480), (224, 224)),
    Workload(1, FULL_HD, (640, 640)),
    Workload(1, (3840, 2160), (640, 640)),
    Workload(1, FULL_HD, (1024, 1024)),
    Workload(1, FULL_HD, (4096, 4096)),
    Workload(32, FULL_HD, (640, 640)),
    Workload(64, (500, 375), (224, 224)),
    Workload(64, FULL_HD, (128, 256), crops=True),
]


def boxes_in(workload: Workload) -> torch.Tensor:
    draw = random.Random(1).randint
    sizes = [(draw(40, 200), draw(80, 380)) for _ in range(workload.count)]
    width, height = workload.image
    rows = [(draw(0, width - w), draw(0, height - h), w, h) for w, h in sizes]
    return torch.tensor(rows, dtype=torch.float32, device="cuda")


def on_warpcv(workload: Workload) -> Pipeline:
    param = warpcv.Image2BlobParams(size=workload.blob, swapRB=True).setMeanStd(MEAN, STD)
    if workload.crops:
        boxes = boxes_in(workload)
        return lambda frames: warpcv.blobFromRegions(frames, boxes, param)
    return lambda frames: warpcv.blobFromImagesWithParams(frames, param)


def on_torch(workload: Workload, compiled: bool) -> Pipeline:
    size = list(workload.blob[::-1])
    mean = 255 * torch.tensor(MEAN, device="cuda").view(3, 1, 1)
    scale = 1 / (255 * torch.tensor(STD, device="cuda").view(3, 1, 1))
    boxes = (
        [torchvision.ops.box_convert(boxes_in(workload), "xywh", "xyxy")] if workload.crops else []
    )

    def pipeline(frames: torch.Tensor) -> torch.Tensor:
        planar = frames.permute(0, 3, 1, 2).float()
        if workload.crops:
            resized = torchvision.ops.roi_align(planar, boxes, size, sampling_ratio=1, aligned=True)
        else:
            resized = functional.resize(planar, size, antialias=False)
        return ((resized.flip(1) - mean) * scale).contiguous()

    if not compiled:
        return pipeline
    torch.compiler.reset()
    result: Pipeline = torch.compile(pipeline, dynamic=False)
    return result


def wall_time(pipeline: Pipeline, inputs: list[torch.Tensor], calls: int = 50) -> float:
    """Returns the microseconds of a call among others, with a last wait for the GPU."""
    turns = itertools.cycle(inputs)
    times = []
    for _ in range(ROUNDS):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for frames in itertools.islice(turns, calls):
            pipeline(frames)
        torch.cuda.synchronize()
        times.append((time.perf_counter() - start) * 1e6 / calls)
    return statistics.median(times)


def host_time(call: Callable[[], object], calls: int = 200) -> float:
    """Returns the microseconds until a call returns. The GPU's queue never fills."""
    times = []
    for _ in range(ROUNDS):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(calls):
            call()
        times.append((time.perf_counter() - start) * 1e6 / calls)
    return statistics.median(times)


def report_host_times() -> None:
    frame = torch.randint(256, (480, 640, 3), dtype=torch.uint8, device="cuda")
    planar = frame.permute(2, 0, 1).contiguous()
    param = warpcv.Image2BlobParams(size=(224, 224), swapRB=True).setMeanStd(MEAN, STD)
    blob, flipped = warpcv.blobFromImageWithParams(frame, param), torch.empty_like(frame)
    image, stream = warpcv.GpuMat(frame), warpcv.Stream()
    output = image.clone()
    calls = {
        "A new blob from a tensor": lambda: warpcv.blobFromImageWithParams(frame, param),
        "The same, into a given blob": lambda: warpcv.blobFromImageWithParams(frame, param, blob),
        "A new blob from a planar tensor": lambda: warpcv.blobFromImageWithParams(planar, param),
        "`flip` of a tensor": lambda: warpcv.flip(frame, 1),
        "The same, into a given tensor": lambda: warpcv.flip(frame, 1, flipped),
        "`flip` of a `GpuMat` into another": lambda: warpcv.flip(image, 1, output, stream),
        "PyTorch's own `flip`": lambda: frame.flip(1),
    }
    print("| Call | Host time |\n|---|--:|")
    # The calls take turns, so that a slow spell of the machine does not fall on one of them.
    turns = [[host_time(call) for call in calls.values()] for _ in range(20)]
    for name, times in zip(calls, zip(*turns, strict=True), strict=True):
        print(f"| {name} | {min(times):.1f} |", flush=True)


def report_workloads() -> None:
    print("| Workload | WarpCV | torchvision | `torch.compile` | Speed-up |\n|---|--:|--:|--:|--:|")
    speed_ups = []
    for workload in WORKLOADS:
        shape = (1 if workload.crops else workload.count, *workload.image[::-1], 3)
        copies = max(2, ROTATION_BYTES // torch.Size(shape).numel())
        inputs = [
            torch.randint(256, shape, dtype=torch.uint8, device="cuda") for _ in range(copies)
        ]
        pipelines = [on_warpcv(workload), on_torch(workload, False), on_torch(workload, True)]
        blob, *others = (pipeline(inputs[0]) for pipeline in pipelines)
        # WarpCV rounds to 8 bits, and roi_align reads past the edge of a box.
        if any((other - blob).abs().mean() > 0.02 for other in others):
            raise SystemExit(f"{workload}: the results differ")
        ours, *theirs = (wall_time(pipeline, inputs) for pipeline in pipelines)
        speed_ups.append(min(theirs) / ours)
        times = " | ".join(f"{each:.1f}" for each in (ours, *theirs))
        print(f"| {workload} | {times} | {speed_ups[-1]:.2f} |", flush=True)
    print(f"| Geometric mean | | | | {statistics.geometric_mean(speed_ups):.2f} |")


if __name__ == "__main__":
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, in microseconds\n")
    report_host_times()
    print()
    report_workloads()
