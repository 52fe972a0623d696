"""Converts a network's output to detections, masks, maps and images.

`transforms` is from getBlobTransform: one for all images, a list with one for each, or None to stay
in the blob's coordinates.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cv2

from ._blobs import Params, own_params
from ._interop import Array, Call, Stream, native

__all__ = [
    "classMapsFromBlob",
    "decodeDetections",
    "imagesFromBlob",
    "mapsFromBlob",
    "masksFromBlob",
]

Transforms = Any


def listed(transforms: Transforms) -> list[native.BlobTransform]:
    return [transforms] if isinstance(transforms, native.BlobTransform) else list(transforms or [])


def project(
    function: Any,
    blob: Array,
    transforms: Transforms,
    images: Sequence[Array] | None,
    parameters: Sequence[Any],
    stream: Stream,
) -> list[Array]:
    call = Call(stream)
    made = function(
        call.blob(blob), listed(transforms), call.images(images), *parameters, call.stream
    )
    return list(call.result(made))


def decodeDetections(
    head: Array,
    transforms: Transforms = None,
    param: native.DetectionParams | None = None,
    detections: native.Detections | None = None,
    stream: Stream = None,
) -> native.Detections:
    """Decodes a YOLO head and applies non-maximum suppression.

    The detections stay on the GPU until download(image, asStream(stream)). Pass them again as
    `detections` to reuse their memory.

    A head of the wrong kind raises cv2.error: here if its shape shows that, or else in download.
    """
    call = Call(stream)
    return native._decodeDetections(
        call.blob(head),
        listed(transforms),
        detections or native.Detections(),
        param or native.DetectionParams(),
        call.stream,
    )


def imagesFromBlob(
    blob: Array,
    transforms: Transforms = None,
    param: Params = None,
    depth: int = cv2.CV_8U,
    images: Sequence[Array] | None = None,
    stream: Stream = None,
) -> list[Array]:
    parameters = [own_params(param), depth]
    return project(native._imagesFromBlob, blob, transforms, images, parameters, stream)


def classMapsFromBlob(
    blob: Array,
    transforms: Transforms = None,
    param: native.MapParams | None = None,
    maps: Sequence[Array] | None = None,
    stream: Stream = None,
) -> list[Array]:
    parameters = [param or native.MapParams()]
    return project(native._classMapsFromBlob, blob, transforms, maps, parameters, stream)


def mapsFromBlob(
    blob: Array,
    transforms: Transforms = None,
    param: native.MapParams | None = None,
    maps: Sequence[Array] | None = None,
    stream: Stream = None,
) -> list[Array]:
    parameters = [param or native.MapParams()]
    return project(native._mapsFromBlob, blob, transforms, maps, parameters, stream)


def masksFromBlob(
    prototypes: Array,
    head: Array,
    detections: native.Detections,
    image: int,
    slots: int,
    transform: native.BlobTransform,
    param: native.DetectionParams | None = None,
    masks: Array = None,
    stream: Stream = None,
) -> Array:
    """Returns the masks of an image's first `slots` detections, stacked vertically."""
    call = Call(stream)
    sources = call.blob(prototypes), call.blob(head), detections, image, slots, transform
    param = param or native.DetectionParams()
    return call.result(native._masksFromBlob(*sources, call.image(masks), param, call.stream))
