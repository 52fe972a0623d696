"""Reads a Hugging Face image processor that runs transformers' standard steps."""

from inspect import isfunction
from typing import Any

from ._native import ANCHOR_CENTER
from ._recipe import Recipe, refuse

_BACKENDS = ("PilBackend", "TorchvisionBackend")


def _backend_of(processor: Any) -> str:
    """A processor's attributes describe it only if its classes replace none of the steps."""
    name = type(processor).__name__
    classes = type(processor).__mro__
    for place, backend in enumerate(classes):
        if backend.__name__ in _BACKENDS and backend.__module__.startswith("transformers."):
            own = {key for kind in classes[:place] for key in vars(kind)} - {"__init__"}
            replaced = sorted(key for key in own if isfunction(getattr(backend, key, None)))
            if replaced:
                refuse(f"{name}, which has its own {', '.join(replaced)}")
            return backend.__name__
    refuse(f"{name}, which is not built on the image backends of transformers 5")


def _size_of(processor: Any, name: str) -> int | tuple[int, int]:
    sides = {key: side for key, side in dict(getattr(processor, name) or {}).items() if side}
    if sides.keys() == {"shortest_edge"}:
        return int(sides["shortest_edge"])
    if sides.keys() != {"width", "height"}:
        refuse(f"{name}={sides}")
    return int(sides["width"]), int(sides["height"])


def read_transformers(processor: Any) -> Recipe:
    by_pillow = _backend_of(processor) == "PilBackend"
    recipe = Recipe()
    if processor.do_resize:
        method = "bilinear" if processor.resample is None else processor.resample
        recipe.resize(_size_of(processor, "size"), method, by_pillow=by_pillow)
    if processor.do_center_crop:
        size = _size_of(processor, "crop_size")
        if isinstance(size, int):
            refuse("a crop_size without width and height")
        recipe.crop_centre(size, ANCHOR_CENTER)
    if processor.do_rescale:
        recipe.rescale(processor.rescale_factor)
    if processor.do_normalize:
        recipe.normalize(processor.image_mean, processor.image_std)
    if processor.do_pad:
        refuse("do_pad=True")
    return recipe
