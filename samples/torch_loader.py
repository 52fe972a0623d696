"""Classifies a folder of JPEG files with a ResNet, which worker threads feed from the GPU."""

import argparse
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import PIL
import torch
import torchvision
import warpcv


def preprocessing() -> warpcv.Image2BlobParams:
    """Returns torchvision's ImageNet transform, as the installed Pillow would compute it."""
    param = warpcv.presets.torchvision(order="RGB")
    param.pillow13PassOrder = int(PIL.__version__.partition(".")[0]) >= 13
    return param


class Worker(threading.local):
    """Each thread has its own decoder and stream, so that no thread waits for another."""

    def __init__(self) -> None:
        self.decoder = warpcv.JpegDecoder()
        self.stream = torch.cuda.Stream()
        self.param = preprocessing()

    def load(self, files: Sequence[Path]) -> tuple[torch.Tensor, torch.cuda.Event]:
        with torch.cuda.stream(self.stream):
            images, errors = self.decoder.decodeBatch(
                [file.read_bytes() for file in files],
                warpcv.JPEG_COLOR_RGB,
                like=torch.empty(0, device="cuda"),
            )
            for file, error in zip(files, errors, strict=True):
                if error:
                    raise ValueError(f"{file}: {error}")
            return warpcv.blobFromImagesWithParams(images, self.param), self.stream.record_event()


def received(loading: Future[tuple[torch.Tensor, torch.cuda.Event]]) -> torch.Tensor:
    blob, written = loading.result()
    torch.cuda.current_stream().wait_event(written)
    blob.record_stream(torch.cuda.current_stream())
    return blob


def batches(
    files: Sequence[Path], batch_size: int = 64, workers: int = 4
) -> Iterator[torch.Tensor]:
    worker = Worker()
    ahead: deque[Future[tuple[torch.Tensor, torch.cuda.Event]]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for first in range(0, len(files), batch_size):
            ahead.append(pool.submit(worker.load, files[first : first + batch_size]))
            if len(ahead) > workers:
                yield received(ahead.popleft())
        yield from map(received, ahead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = sorted(parser.parse_args().folder.glob("*.jpg"))

    weights = torchvision.models.ResNet18_Weights.IMAGENET1K_V1
    model = torchvision.models.resnet18(weights=weights).cuda().eval()
    with torch.inference_mode():
        classes = [int(best) for blob in batches(files) for best in model(blob).argmax(1).cpu()]
    for file, best in zip(files, classes, strict=True):
        print(f"{file.name}: {weights.meta['categories'][best]}")


if __name__ == "__main__":
    main()
