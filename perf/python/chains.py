"""Times two chains of calls from Python, with and without a Fusion scope, beside the same
arithmetic in PyTorch. It prints a Markdown table."""

import statistics
import time
from collections.abc import Callable
from functools import partial

import torch
import warpcv

Image = warpcv.GpuMat
FULL_HD = (1080, 1920)


def changed_pixels(previous: Image, frame: Image) -> int:
    gray = warpcv.cvtColor(warpcv.absdiff(previous, frame), warpcv.COLOR_BGR2GRAY)
    return warpcv.countNonZero(warpcv.threshold(gray, 25, 255, warpcv.THRESH_BINARY)[1])


def changed_pixels_in_torch(previous: torch.Tensor, frame: torch.Tensor) -> torch.Tensor:
    blue, green, red = (previous.int() - frame.int()).abs().unbind(-1)
    return (((3735 * blue + 19235 * green + 9798 * red + (1 << 14)) >> 15) > 25).sum()


def blend(background: Image, foreground: Image, matte: Image) -> object:
    behind, front, alpha = (
        image.convertTo(warpcv.CV_32F, alpha=1 / 255) for image in (background, foreground, matte)
    )
    alpha = warpcv.merge([alpha] * 3)
    inverse = alpha.convertTo(warpcv.CV_32F, alpha=-1.0, beta=1.0)
    return warpcv.add(warpcv.multiply(behind, inverse), warpcv.multiply(front, alpha))


def blend_in_torch(
    background: torch.Tensor, foreground: torch.Tensor, matte: torch.Tensor
) -> torch.Tensor:
    alpha = matte * (1 / 255)
    return background * (1 / 255) * (1 - alpha) + foreground * (1 / 255) * alpha


def in_scope(work: Callable[[], object]) -> object:
    with warpcv.Fusion(warpcv.Fusion.WAIT_FOR_COMPILER):
        return work()


def on_host(work: Callable[[], torch.Tensor]) -> object:
    """Reads a count back, as countNonZero does."""
    result = work()
    return result.item() if result.ndim == 0 else result


def wall_time(work: Callable[[], object]) -> float:
    """Returns the median microseconds of a call and a wait for the GPU."""
    times = []
    for _ in range(1000):
        start = time.perf_counter()
        work()
        torch.cuda.synchronize()
        times.append((time.perf_counter() - start) * 1e6)
    return statistics.median(times)


def report(
    name: str, ours: Callable[..., object], theirs: Callable[..., torch.Tensor], channels: list[int]
) -> Callable[[], str]:
    """Times everything but the scope, and returns a function that completes the row."""
    tensors = [
        torch.randint(256, (*FULL_HD, count), dtype=torch.uint8, device="cuda")
        for count in channels
    ]
    plain = partial(ours, *(warpcv.GpuMat(tensor.cpu().numpy()) for tensor in tensors))
    result = plain()
    values = torch.as_tensor(result.download() if isinstance(result, Image) else result).cuda()
    if not torch.allclose(values, theirs(*tensors), atol=1e-6):
        raise SystemExit(f"{name}: the results differ")
    peers = [partial(on_host, partial(way, *tensors)) for way in (theirs, torch.compile(theirs))]
    times = " | ".join(f"{wall_time(work):.0f}" for work in (*peers, plain))
    return lambda: f"| {name} | {times} | {wall_time(partial(in_scope, plain)):.0f} |"


if __name__ == "__main__":
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, in microseconds\n")
    print("| Chain | PyTorch | `torch.compile` | WarpCV | With a scope |\n|---|--:|--:|--:|--:|")
    # The scopes come last, because the first one makes every CUDA call a little slower.
    for row in [
        report("Share of changed pixels", changed_pixels, changed_pixels_in_torch, [3, 3]),
        report("Matting blend", blend, blend_in_torch, [3, 3, 1]),
    ]:
        print(row())
