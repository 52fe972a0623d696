"""Augmentation and analysis of a batch: an image, a list of images, or a blob of four dimensions.

`datalayout` applies only to a blob. A per-image parameter is one value for all images, or a
sequence with one for each.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from ._interop import Array, Call, Stream, native

__all__ = [
    "addNoise",
    "adjustLighting",
    "fillRandom",
    "gaussianBlur",
    "keypointHeatMaps",
    "planarToGray",
]

NCHW = native.DNN_LAYOUT_NCHW


def is_blob(batch: Array) -> bool:
    return len(getattr(batch, "shape", ())) == 4


def is_list(batch: Array) -> bool:
    return isinstance(batch, (list, tuple))


def per_image(values: Any) -> list[Any]:
    return list(values) if np.iterable(values) else [values]


def transform(
    function: Any,
    src: Array,
    dst: Array,
    parameters: Sequence[Any],
    datalayout: int,
    stream: Stream,
) -> Array:
    call = Call(stream)
    if is_blob(src):
        blob = call.blob(src, datalayout)
        return call.write_blob(
            dst, blob.depth, lambda out: function(blob, out, *parameters, call.stream)
        )
    if not is_list(src):
        return transform(function, [src], [dst], parameters, datalayout, stream)[0]
    return call.result(list(function(call.images(src), call.images(dst), *parameters, call.stream)))


def adjustLighting(
    src: Array,
    lighting: native.Lighting | Sequence[native.Lighting],
    range: Sequence[Any],
    dst: Array = None,
    datalayout: int = NCHW,
    stream: Stream = None,
) -> Array:
    """Adjusts each image's contrast, and then its gamma.

    `range` is (black, white). Each is one number, or a tuple with one for each channel.
    """
    parameters = [per_image(lighting), native.ValueRange(*range)]
    return transform(native._adjustLighting, src, dst, parameters, datalayout, stream)


def gaussianBlur(
    src: Array,
    sigma: float | Sequence[float],
    maxSize: int = 41,
    borderMode: int = cv2.BORDER_DEFAULT,
    dst: Array = None,
    datalayout: int = NCHW,
    stream: Stream = None,
) -> Array:
    parameters = [per_image(sigma), maxSize, borderMode]
    return transform(native._gaussianBlur, src, dst, parameters, datalayout, stream)


def addNoise(
    src: Array,
    noise: native.Noise | Sequence[native.Noise],
    seed: int,
    dst: Array = None,
    datalayout: int = NCHW,
    stream: Stream = None,
) -> Array:
    return transform(native._addNoise, src, dst, [per_image(noise), seed], datalayout, stream)


def fillRandom(
    dst: Array,
    noise: native.Noise | Sequence[native.Noise],
    seed: int,
    datalayout: int = NCHW,
    stream: Stream = None,
) -> Array:
    call = Call(stream)
    if is_blob(dst):
        target = call.blob(dst, datalayout)
    else:
        target = call.images(dst if is_list(dst) else [dst])
    native._fillRandom(target, per_image(noise), seed, call.stream)
    return call.written(dst)


def planarToGray(
    src: Array, code: int = cv2.COLOR_RGB2GRAY, dst: Array = None, stream: Stream = None
) -> Array:
    """Converts N x 3 x H x W, or images that hold three planes stacked vertically, to grey."""
    return transform(native._planarToGray, src, dst, [code], NCHW, stream)


def keypointHeatMaps(
    keypoints: Array,
    size: Sequence[int],
    sigma: float,
    ddepth: int = cv2.CV_32F,
    maps: Array = None,
    stream: Stream = None,
) -> Array:
    """Makes a Gaussian heat map for each keypoint of each image.

    `keypoints` is N x K x 2 floats, or N x K x 3 with a peak value after each x and y.
    """
    call = Call(stream)
    points = call.image(keypoints)
    return call.write_blob(
        maps,
        ddepth,
        lambda out: native._keypointHeatMaps(points, out, size, sigma, ddepth, call.stream),
    )
