"""Blob parameters from another library's description of a model's pre-processing."""

from collections.abc import Mapping
from typing import Any

from ._native import Image2BlobParams
from ._read_timm import read_timm
from ._read_torchvision import read_torchvision
from ._read_transformers import read_transformers


def paramsFrom(source: Any, *, order: str = "BGR") -> Image2BlobParams:
    """Returns the parameters with which a blob call does what `source` does to an 8-bit image.

    The source is a torchvision transform, a timm data configuration, or a Hugging Face processor or
    image processor. `order` is the channel order of your images, "BGR" or "RGB". A step or setting
    that a blob call cannot match raises a ValueError that names it.
    """
    if order not in ("BGR", "RGB"):
        raise ValueError('order must be "BGR" or "RGB"')
    source = getattr(source, "image_processor", source)
    libraries = {kind.__module__.split(".")[0] for kind in type(source).__mro__}
    if isinstance(source, Mapping):
        return read_timm(source).params(order)
    if "transformers" in libraries:
        return read_transformers(source).params(order)
    if libraries & {"torch", "torchvision"}:
        return read_torchvision(source).params(order)
    raise TypeError(
        "warpcv.paramsFrom takes a torchvision transform, a timm data configuration or a "
        f"Hugging Face processor, not {type(source).__name__}"
    )
