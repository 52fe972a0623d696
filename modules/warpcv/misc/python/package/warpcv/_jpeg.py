"""Decodes JPEG files to images on the GPU."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ._interop import Array, Call, Stream, native

__all__ = ["JpegDecoder"]


class JpegDecoder:
    """Decodes files that are given as bytes or any other buffer. `flags` are cv2.imread's.

    A file that nvJPEG cannot read, such as a CMYK JPEG or a PNG, is decoded on the host.
    A GpuMat that is given is changed in place, and keeps its memory if that is large enough.
    """

    def __init__(self, maxPixels: int = 1 << 28) -> None:
        self._decoder = native.JpegDecoder(maxPixels)

    def decode(
        self,
        file: bytes,
        flags: int = native.JPEG_COLOR,
        image: Array = None,
        stream: Stream = None,
    ) -> Array:
        call = Call(stream)
        output = call.image(image)
        native._decodeJpeg(self._decoder, np.frombuffer(file, np.uint8), output, flags, call.stream)
        return call.result(output)

    def decodeBatch(
        self,
        files: Sequence[bytes],
        flags: int = native.JPEG_COLOR,
        images: Sequence[Array] | None = None,
        stream: Stream = None,
    ) -> tuple[list[Array], list[str]]:
        """Returns the images, and for each file a message, which is empty if it was decoded."""
        call = Call(stream)
        data = [np.frombuffer(file, np.uint8) for file in files]
        outputs = call.images(images)[: len(data)]
        if len({id(output) for output in outputs}) < len(outputs):
            raise ValueError("images holds the same GpuMat twice")
        outputs += [call.image(None) for _ in data[len(outputs) :]]
        errors = native._decodeJpegs(self._decoder, data, outputs, flags, call.stream)
        return call.result(outputs), list(errors)
