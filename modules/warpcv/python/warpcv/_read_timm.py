"""Reads the evaluation transform from a timm model's data configuration."""

from collections.abc import Mapping
from math import floor
from typing import Any

from ._native import ANCHOR_CENTER_EVEN
from ._recipe import Recipe, refuse

_DEFAULT_CROP_PCT = 0.875


def read_timm(config: Mapping[str, Any]) -> Recipe:
    for key in "input_size", "interpolation", "mean", "std":
        if config.get(key) is None:
            refuse(f"a timm configuration without {key}")
    channels, height, width = config["input_size"]
    mode = config.get("crop_mode") or "center"
    if channels != 3 or (mode == "center" and width != height):
        refuse(f"input_size={config['input_size']} with crop_mode={mode!r}")
    if mode not in ("center", "squash"):
        refuse(f"crop_mode={mode!r}")
    if config.get("crop_border_pixels"):
        refuse("crop_border_pixels")
    share = config.get("crop_pct") or _DEFAULT_CROP_PCT
    resized = floor(width / share), floor(height / share)
    recipe = Recipe()
    size = resized if mode == "squash" else resized[0]
    recipe.resize(size, config["interpolation"], by_pillow=True)
    recipe.crop_centre((width, height), ANCHOR_CENTER_EVEN)
    recipe.rescale(1 / 255)
    recipe.normalize(config["mean"], config["std"])
    return recipe
