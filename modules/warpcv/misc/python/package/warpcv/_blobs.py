"""Converts images to a network's input.

A call writes `blob` in place and returns it, or returns a new Tensor if `blob` is None.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from ._interop import Array, Call, Stream, native

__all__ = [
    "blobFromDetections",
    "blobFromImage",
    "blobFromImageWithParams",
    "blobFromImages",
    "blobFromImagesWithParams",
    "blobFromRegions",
    "blobFromWarps",
    "blobFromYuv",
]

# WarpCV's Image2BlobParams, or cv2.dnn's.
Params = Any

BOX_NUMBERS = 4


def own_params(param: Params) -> native.Image2BlobParams:
    if isinstance(param, native.Image2BlobParams):
        return param
    if param is None:
        return native.Image2BlobParams()
    fields = "scalefactor size mean swapRB ddepth datalayout paddingmode borderValue"
    return native.Image2BlobParams(*(getattr(param, field) for field in fields.split()))


def write(call: Call, function: Any, sources: Sequence[Any], blob: Array, param: Params) -> Array:
    own = own_params(param)
    return call.write_blob(blob, own.ddepth, lambda out: function(*sources, out, own, call.stream))


def blobFromImagesWithParams(
    images: Sequence[Array], param: Params = None, blob: Array = None, stream: Stream = None
) -> Array:
    """Makes a blob as cv2.dnn does, in one launch. `images` may also be an N x H x W x C array."""
    call = Call(stream)
    return write(call, native._blobFromImagesWithParams, [call.images(images)], blob, param)


def blobFromImageWithParams(
    image: Array, param: Params = None, blob: Array = None, stream: Stream = None
) -> Array:
    return blobFromImagesWithParams([image], param, blob, stream)


def blobFromImages(
    images: Sequence[Array],
    scalefactor: float = 1,
    size: Sequence[int] = (0, 0),
    mean: Sequence[float] | float = 0,
    swapRB: bool = False,
    crop: bool = False,
    ddepth: int = cv2.CV_32F,
    blob: Array = None,
    stream: Stream = None,
) -> Array:
    param = native.Image2BlobParams((scalefactor,) * 4, size, mean, swapRB, ddepth)
    param.paddingmode = native.DNN_PMODE_CROP_CENTER if crop else native.DNN_PMODE_NULL
    return blobFromImagesWithParams(images, param, blob, stream)


def blobFromImage(image: Array, *arguments: Any, **named: Any) -> Array:
    """Makes a blob from one image, with the other arguments of blobFromImages."""
    return blobFromImages([image], *arguments, **named)


def blobFromYuv(
    images: Sequence[Array],
    format: int,
    param: Params,
    matrix: int = native.YUV_BT601,
    range: int = native.YUV_LIMITED,
    blob: Array = None,
    stream: Stream = None,
) -> Array:
    """Makes a blob from YUV images that are laid out as for cv2.cvtColor.

    `format` is a pixel format such as PIXEL_NV12.
    """
    call = Call(stream)
    return write(
        call, native._blobFromYuv, [call.images(images), format, matrix, range], blob, param
    )


def blobFromWarps(
    images: Sequence[Array],
    warps: Sequence[native.AffineWarp],
    param: Params,
    blob: Array = None,
    stream: Stream = None,
) -> Array:
    """Makes a blob, applying to each image its own warp from getAffineWarp."""
    call = Call(stream)
    return write(call, native._blobFromWarps, [call.images(images), warps], blob, param)


def blobFromRegions(
    image: Array, regions: Sequence[Any], param: Params, blob: Array = None, stream: Stream = None
) -> Array:
    """Makes a blob with a slot for each region of one image.

    The regions are on the host: boxes (x, y, width, height), 2x3 matrices or 3x3 matrices.
    """
    call = Call(stream)
    rows = np.ascontiguousarray(regions, np.float64)
    rows = rows.reshape(len(rows), -1 if len(rows) else BOX_NUMBERS)
    return write(call, native._blobFromRegions, [call.image(image), rows], blob, param)


def blobFromDetections(
    image: Array,
    detections: native.Detections,
    param: Params,
    index: int = 0,
    slots: int = 0,
    blob: Array = None,
    stream: Stream = None,
) -> Array:
    """Makes a blob from the boxes that decodeDetections found in image `index`.

    The boxes never leave the GPU.
    """
    call = Call(stream)
    sources = [call.image(image), detections, index, slots]
    return write(call, native._blobFromDetections, sources, blob, param)
