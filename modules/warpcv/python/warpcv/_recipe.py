"""A model's pre-processing, as another library describes it, and its blob parameters."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib import metadata
from math import isfinite
from typing import Any, NoReturn

from . import _native

# By torchvision's and timm's names, and by Pillow's numbers.
_FILTERS = {
    "bilinear": _native.INTER_LINEAR,
    2: _native.INTER_LINEAR,
    "bicubic": _native.INTER_CUBIC,
    3: _native.INTER_CUBIC,
}


def refuse(what: str) -> NoReturn:
    raise ValueError(f"warpcv.paramsFrom cannot match {what}")


def _pillow_reorders_passes() -> bool:
    try:
        return int(metadata.version("pillow").split(".")[0]) >= 13
    except metadata.PackageNotFoundError:
        return False


def _per_channel(values: Any, name: str) -> list[float]:
    listed = values.tolist() if hasattr(values, "tolist") else values
    numbers = [float(x) for x in listed] if isinstance(listed, Iterable) else [float(listed)]
    if len(numbers) not in (1, 3) or not all(map(isfinite, numbers)):
        refuse(f"{name}={values}: it takes one finite number, or three")
    return numbers * (3 // len(numbers))


@dataclass
class Recipe:
    """Takes the steps in their order. A value v of an RGB image becomes (v - mean) * scale."""

    size: tuple[int, int] | None = None
    short_side: int = 0
    # The fields of a padding mode in which the blob's size follows the image's.
    sizing: dict[str, int] = field(default_factory=dict)
    anchor: int = _native.ANCHOR_CENTER
    interpolation: int | None = None
    by_pillow: bool = False
    rounds_resized: bool = True
    is_float: bool = False
    mean: tuple[float, ...] = (0.0, 0.0, 0.0)
    scale: tuple[float, ...] = (1.0, 1.0, 1.0)

    def resize(
        self, size: int | tuple[int, int], method: Any, *, by_pillow: bool, antialias: bool = True
    ) -> None:
        """The size is a shorter side, or a width and a height."""
        if self.interpolation is not None:
            refuse("a second resize")
        kind = _FILTERS.get(getattr(method, "value", method))
        if kind is None:
            refuse(f"the interpolation {getattr(method, 'name', method)}")
        if not antialias and not self.is_float:
            refuse("a resize of an 8-bit tensor without antialias")
        if min(size if isinstance(size, tuple) else (size,)) < 1:
            refuse(f"a resize to {size}")
        self.interpolation = kind | (_native.INTER_ANTIALIAS if antialias else 0)
        self.by_pillow = by_pillow
        self.rounds_resized = not self.is_float
        self.size, self.short_side = (size, 0) if isinstance(size, tuple) else (None, size)

    def limit_longer_side(self, side: int) -> None:
        mode = _native.PMODE_SHORT_SIDE
        self.sizing = {"paddingmode": mode, "shortSide": self.short_side, "longSide": side}
        self.short_side = 0

    def limit_area(self, least: int, most: int, stride: int) -> None:
        mode = _native.PMODE_PIXEL_BUDGET
        self.sizing = {"paddingmode": mode, "minPixels": least, "maxPixels": most, "stride": stride}
        self.short_side = 0

    def crop_centre(self, size: tuple[int, int], anchor: int) -> None:
        crop = "a centre crop to {}x{}".format(*size)
        if self.interpolation is None:
            refuse(f"{crop} that no resize comes before")
        if self.size is not None and self.size != size:
            refuse("{} of an image that is already {}x{}".format(crop, *self.size))
        if self.size is None:
            if min(size) < 1 or max(size) > self.short_side:
                refuse(f"{crop} of an image whose shorter side is {self.short_side}")
            self.size, self.anchor = size, anchor

    def rescale(self, factor: float) -> None:
        if factor == 0 or not isfinite(factor):
            refuse(f"a scale of {factor}")
        self.is_float = True
        self.scale = tuple(scale * factor for scale in self.scale)

    def normalize(self, mean: Any, std: Any) -> None:
        means, deviations = _per_channel(mean, "mean"), _per_channel(std, "std")
        if 0 in deviations:
            refuse(f"std={std}")
        self.is_float = True
        self.mean = tuple(self.mean[c] + means[c] / self.scale[c] for c in range(3))
        self.scale = tuple(self.scale[c] / deviations[c] for c in range(3))

    def params(self, order: str) -> _native.Image2BlobParams:
        if self.short_side and self.size is None:
            refuse(f"a resize of the shorter side to {self.short_side} with no centre crop")
        param = _native.Image2BlobParams(self.scale, self.size or (0, 0), swapRB=order == "BGR")
        # The unused fourth value keeps (v, 0, 0) from standing for every channel.
        param.mean = (*self.mean, self.mean[0])
        param.dchannels = 3
        param.ddepth = _native.CV_32F if self.is_float else _native.CV_8U
        if self.interpolation is not None:
            param.interpolation = self.interpolation
            param.roundResized = self.rounds_resized
            param.pillow13PassOrder = self.by_pillow and _pillow_reorders_passes()
        if self.short_side:
            param.paddingmode = _native.DNN_PMODE_CROP_CENTER
            param.shortSide = self.short_side
            param.rounding = _native.ROUND_DOWN
            param.anchor = self.anchor
        for name, value in self.sizing.items():
            setattr(param, name, value)
        return param
