"""Reads a Hugging Face image processor that runs transformers' standard steps."""

from inspect import isfunction
from typing import Any

from ._native import ANCHOR_CENTER
from ._recipe import Recipe, refuse

_BACKENDS = ("PilBackend", "TorchvisionBackend")
# These replace some steps, but only to handle annotations, or as read_transformers describes.
_DETECTORS = ("DetrImageProcessor", "RTDetrImageProcessor")
_QWEN = "Qwen2VLImageProcessor"
_KNOWN = (*_DETECTORS, _QWEN, "Sam2ImageProcessor")


def _known_name(kind: type) -> str:
    name = kind.__name__.removesuffix("Pil")
    return name if name in _KNOWN and kind.__module__.startswith("transformers.") else ""


def _backend_of(processor: Any) -> str:
    """A processor's attributes describe it only if its classes replace none of the steps."""
    name = type(processor).__name__
    classes = type(processor).__mro__
    for place, backend in enumerate(classes):
        if backend.__name__ in _BACKENDS and backend.__module__.startswith("transformers."):
            unknown = (kind for kind in classes[:place] if not _known_name(kind))
            own = {key for kind in unknown for key in vars(kind)} - {"__init__"}
            replaced = sorted(key for key in own if isfunction(getattr(backend, key, None)))
            if replaced:
                refuse(f"{name}, which has its own {', '.join(replaced)}")
            return backend.__name__
    refuse(f"{name}, which is not built on the image backends of transformers 5")


def _sides_of(processor: Any, name: str) -> dict[str, int]:
    return {key: side for key, side in dict(getattr(processor, name) or {}).items() if side}


def _size_of(processor: Any, name: str) -> int | tuple[int, int]:
    sides = _sides_of(processor, name)
    if sides.keys() == {"shortest_edge"}:
        return int(sides["shortest_edge"])
    if sides.keys() != {"width", "height"}:
        refuse(f"{name}={sides}")
    return int(sides["width"]), int(sides["height"])


def _read_resize(processor: Any, family: str, recipe: Recipe, by_pillow: bool) -> None:
    method = "bilinear" if processor.resample is None else processor.resample
    sides = _sides_of(processor, "size")
    if family in (*_DETECTORS, _QWEN) and sides.keys() == {"shortest_edge", "longest_edge"}:
        least, most = int(sides["shortest_edge"]), int(sides["longest_edge"])
        recipe.resize(least, method, by_pillow=by_pillow)
        if family == _QWEN:
            recipe.limit_area(least, most, processor.patch_size * processor.merge_size)
        else:
            recipe.limit_longer_side(most)
    elif family == _QWEN:
        refuse(f"size={sides}")
    else:
        recipe.resize(_size_of(processor, "size"), method, by_pillow=by_pillow)


def read_transformers(processor: Any) -> Recipe:
    by_pillow = _backend_of(processor) == "PilBackend"
    family = next(filter(None, map(_known_name, type(processor).__mro__)), "")
    recipe = Recipe()
    if processor.do_resize:
        _read_resize(processor, family, recipe, by_pillow)
    if processor.do_center_crop:
        if family:
            refuse(f"do_center_crop=True in {family}")
        size = _size_of(processor, "crop_size")
        if isinstance(size, int):
            refuse("a crop_size without width and height")
        recipe.crop_centre(size, ANCHOR_CENTER)
    if processor.do_rescale:
        recipe.rescale(processor.rescale_factor)
    if processor.do_normalize:
        recipe.normalize(processor.image_mean, processor.image_std)
    # Without a pad_size, DETR pads only a batch of mixed sizes, which a blob call refuses.
    if processor.do_pad and (family not in _DETECTORS or processor.pad_size is not None):
        refuse("do_pad=True")
    return recipe
