"""Times torchvision's antialiased resize and normalisation of 64 1080p frames, on the GPU."""

import statistics

import torch
import torchvision
from torchvision.transforms import InterpolationMode
from torchvision.transforms.v2 import functional


def preprocess(frames: torch.Tensor, mode: InterpolationMode) -> torch.Tensor:
    resized = functional.resize(frames, [224, 224], mode, antialias=True)
    floats = functional.to_dtype(resized, torch.float32, scale=True)
    return functional.normalize(floats, [0.485, 0.456, 0.406], [0.229, 0.224, 0.225], inplace=True)


def microseconds(frames: torch.Tensor, mode: InterpolationMode, calls: int = 10) -> float:
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    for _ in range(calls):
        preprocess(frames, mode)
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end)) * 1000 / calls


def main() -> None:
    print(f"{torch.cuda.get_device_name()}, torchvision {torchvision.__version__}")
    interleaved = torch.randint(256, (64, 1080, 1920, 3), dtype=torch.uint8, device="cuda").permute(
        0, 3, 1, 2
    )
    for layout, frames in ("interleaved", interleaved), ("planar", interleaved.contiguous()):
        for mode in InterpolationMode.BILINEAR, InterpolationMode.BICUBIC:
            time = statistics.median(microseconds(frames, mode) for _ in range(7))
            print(f"{mode.value}, {layout}: {time:.0f} microseconds")


if __name__ == "__main__":
    main()
