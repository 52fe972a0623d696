"""Reads a torchvision transform of either version, as it acts on a Pillow image."""

from collections.abc import Iterator
from typing import Any

from ._native import ANCHOR_CENTER_EVEN
from ._recipe import Recipe, refuse

_TO_TENSOR = ("ToImage", "PILToTensor", "MaybePILToTensor")
_TO_FLOAT_TENSOR = ("ToTensor", "MaybeToTensor")
_WITHOUT_EFFECT = ("Identity", "RGB", "ToPureTensor")


def _kind_of(step: Any) -> str:
    """A class of any other library, or a subclass, may do anything, whatever its name."""
    kind = type(step)
    return (
        kind.__name__ if kind.__module__.split(".")[0] in ("torch", "torchvision", "timm") else ""
    )


def _steps_of(transform: Any) -> Iterator[Any]:
    kind = _kind_of(transform)
    if kind in ("Compose", "Sequential"):
        for step in transform.transforms if kind == "Compose" else transform:
            yield from _steps_of(step)
    else:
        yield transform


def _size_of(size: Any) -> int | tuple[int, int]:
    if isinstance(size, int):
        return size
    return int(size[0]) if len(size) == 1 else (int(size[1]), int(size[0]))


class _Reader:
    def __init__(self) -> None:
        self.recipe = Recipe()
        self.is_tensor = False

    def add(self, step: Any) -> None:
        kind = _kind_of(step)
        if kind == "Resize":
            if step.max_size is not None:
                refuse(f"Resize with max_size={step.max_size}")
            self.resize(step.size, step)
        elif kind == "CenterCrop":
            self.crop(step.size)
        elif kind in _TO_TENSOR:
            self.is_tensor = True
        elif kind in _TO_FLOAT_TENSOR:
            # Those of the second version and of timm leave a tensor as it is.
            if not self.is_tensor:
                self.to_float(scales=True)
        elif kind in ("ToDtype", "ConvertImageDtype") and self.is_tensor:
            if str(step.dtype) != "torch.float32":
                refuse(f"{kind}({step.dtype})")
            self.to_float(scales=getattr(step, "scale", True))
        elif kind == "Normalize" and self.recipe.is_float:
            self.recipe.normalize(step.mean, step.std)
        elif kind == "ImageClassification":
            self.resize(step.resize_size, step)
            self.crop(step.crop_size)
            self.to_float(scales=True)
            self.recipe.normalize(step.mean, step.std)
        elif kind not in _WITHOUT_EFFECT:
            refuse(f"the step {getattr(step, '__name__', type(step).__name__)}")

    def resize(self, size: Any, step: Any) -> None:
        self.recipe.resize(
            _size_of(size),
            step.interpolation,
            by_pillow=not self.is_tensor,
            antialias=not self.is_tensor or step.antialias is True,
        )

    def crop(self, size: Any) -> None:
        sides = _size_of(size)
        both = (sides, sides) if isinstance(sides, int) else sides
        self.recipe.crop_centre(both, ANCHOR_CENTER_EVEN)

    def to_float(self, *, scales: bool) -> None:
        self.is_tensor = True
        if not self.recipe.is_float:
            self.recipe.rescale(1 / 255 if scales else 1)


def read_torchvision(transform: Any) -> Recipe:
    reader = _Reader()
    for step in _steps_of(transform):
        reader.add(step)
    return reader.recipe
