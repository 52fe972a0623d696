"""Converts other libraries' arrays and streams to OpenCV's, and back."""

from __future__ import annotations

from typing import Any, Callable

import cv2

__all__ = ["Tensor", "asGpuMat", "asStream"]

# While this package is being imported, cv2.warpcv still refers to the compiled module.
native: Any = cv2.warpcv

# A GpuMat, a Tensor, or an object with __dlpack__ whose memory is on the GPU.
Array = Any
# A cv2.cuda.Stream, a stream of CuPy or PyTorch, a cudaStream_t as a number, or None.
Stream = Any

# DLPack's numbers for devices and streams.
CUDA = 2
CUDA_MANAGED = 13
NO_ORDERING = -1
LEGACY_DEFAULT_STREAM = 1


def handle_of(stream: Stream) -> int | None:
    """Returns the cudaStream_t of a stream object, or None for any other object."""
    if isinstance(stream, cv2.cuda.Stream):
        return int(stream.cudaPtr())
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    if hasattr(stream, "cuda_stream"):
        return int(stream.cuda_stream)
    if not hasattr(stream, "wait_event"):
        return None
    # CuPy's name for the handle, and that of a plain torch.Stream.
    names = [name for name in ("ptr", "native_handle") if hasattr(stream, name)]
    return int(getattr(stream, names[0])) if names else None


def asStream(stream: Stream) -> cv2.cuda.Stream:
    """Wraps a stream as a cv2.cuda.Stream, which does not keep the original alive."""
    if isinstance(stream, cv2.cuda.Stream):
        return stream
    if stream is None:
        return cv2.cuda.Stream.Null()
    handle = stream if isinstance(stream, int) else handle_of(stream)
    if handle is None:
        raise TypeError(f"a {type(stream).__name__} is not a CUDA stream")
    # A call on stream 0 waits. On cudaStreamLegacy, which is the same stream, it only queues work.
    return cv2.cuda.wrapStream(handle or LEGACY_DEFAULT_STREAM)


def is_foreign(array: object) -> bool:
    if isinstance(array, cv2.cuda.GpuMat) or not hasattr(array, "__dlpack_device__"):
        return False
    return array.__dlpack_device__()[0] in (CUDA, CUDA_MANAGED)


def has_no_slots(array: Array) -> bool:
    return is_foreign(array) and tuple(getattr(array, "shape", ()))[:1] == (0,)


def imported(array: Array, stream: cv2.cuda.Stream, importer: Callable[[int], Any]) -> Any:
    """Imports an array. On the default stream, its library is asked to finish writing it first."""
    if not is_foreign(array):
        raise TypeError(f"expected an array in a GPU's memory, not this {type(array).__name__}")
    is_default = stream.cudaPtr() in (0, LEGACY_DEFAULT_STREAM)
    ordering = LEGACY_DEFAULT_STREAM if is_default else NO_ORDERING
    return native._consumeCapsule(array.__dlpack__(stream=ordering), importer)


def asGpuMat(array: Array, stream: Stream = None) -> cv2.cuda.GpuMat:
    """Returns a GpuMat that shares, and keeps alive, an H x W or H x W x C array's memory."""
    if isinstance(array, cv2.cuda.GpuMat):
        return array
    return imported(array, asStream(stream), native._imageFromDLPack)


class Tensor:
    """An image or a blob that torch.from_dlpack and cupy.from_dlpack take with no copy.

    Calls return Tensors. `Tensor(gpu_mat, stream)` wraps an image that `stream` writes.
    """

    def __init__(self, array: Array, stream: Stream = None) -> None:
        if not isinstance(array, (cv2.cuda.GpuMat, native.SharedBlob)):
            raise TypeError(f"expected a GpuMat, not this {type(array).__name__}")
        self.array = array
        self.stream = stream
        self._device = int(cv2.cuda.getDevice())

    @property
    def shape(self) -> tuple[int, ...]:
        if isinstance(self.array, native.SharedBlob):
            return tuple(self.array.shape()) or (0,)
        (width, height), channels = self.array.size(), self.array.channels()
        return (height, width) if channels == 1 else (height, width, channels)

    def cudaPtr(self) -> int:
        return int(self.array.cudaPtr())

    def __dlpack_device__(self) -> tuple[int, int]:
        return CUDA, self._device

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        """Exports the tensor, making `stream` wait for its writer. Any `max_version` works."""
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("a Tensor is shared where it lies, and never copied")
        if has_no_slots(self):
            raise BufferError("the Tensor is empty, so it has no memory to share")
        writer = asStream(self.stream)
        if writer.cudaPtr() and stream not in (NO_ORDERING, writer.cudaPtr()):
            written = cv2.cuda.Event(cv2.cuda.Event_DISABLE_TIMING)
            written.record(writer)
            asStream(stream).waitEvent(written)
        is_blob = isinstance(self.array, native.SharedBlob)
        address = self.array.toDLPack() if is_blob else native._imageToDLPack(self.array)
        return native._capsuleAround(address)


class Call:
    """Converts one call's arrays to OpenCV's types, and its results back to the caller's kind."""

    def __init__(self, stream: Stream) -> None:
        self.given_stream = stream
        self.stream = asStream(stream)
        self._originals: dict[object, Array] = {}
        # Kept until the call ends: a deleter that runs while an error is raised can swallow it.
        self._imports: list[object] = []

    def image(self, array: Array) -> cv2.cuda.GpuMat:
        if array is None:
            return cv2.cuda.GpuMat()
        image = asGpuMat(array, self.stream)
        if image is not array:
            self._originals[self._identity(image)] = array
            self._imports.append(image)
        return image

    def images(self, arrays: Array) -> list[cv2.cuda.GpuMat]:
        """Converts a list of images, or an N x H x W x C array."""
        if arrays is None:
            return []
        return [self.image(array) for array in arrays]

    def blob(self, array: Array, datalayout: int = native.DNN_LAYOUT_NCHW) -> native.SharedBlob:
        blob = imported(array, self.stream, native.SharedBlob.fromDLPack)
        blob.datalayout = datalayout
        self._imports.append(blob)
        return blob

    def write_blob(
        self, given: Array, depth: int, write: Callable[[native.SharedBlob], None]
    ) -> Array:
        """Calls `write` on the given blob, or on a new Tensor if that is None."""
        # The library cannot import an empty array, and blob[:len(boxes)] may well be empty.
        if has_no_slots(given):
            if not has_no_slots(self.write_blob(None, depth, write)):
                raise ValueError("the output has no slots, which fits only an empty list")
            return given
        blob = native.SharedBlob() if given is None else self.blob(given)
        # The library checks the rest of the type, but cannot tell bfloat16 from uint16.
        if given is not None and (blob.depth == native.DEPTH_16BF) != (depth == native.DEPTH_16BF):
            raise TypeError("the output must be bfloat16 if and only if ddepth is DEPTH_16BF")
        blob.depth = depth
        write(blob)
        return Tensor(blob, self.given_stream) if given is None else self.written(given)

    def result(self, value: Any) -> Any:
        if isinstance(value, (tuple, list)):
            return type(value)(self.result(item) for item in value)
        if not isinstance(value, cv2.cuda.GpuMat) or not self._imports:
            return value
        original = self._originals.get(self._identity(value))
        return Tensor(value, self.given_stream) if original is None else self.written(original)

    def written(self, arrays: Array) -> Array:
        """Records on each Tensor in `arrays` the stream that its readers must wait for."""
        for array in arrays if isinstance(arrays, (list, tuple)) else [arrays]:
            if isinstance(array, Tensor):
                array.stream = self.given_stream
        return arrays

    @staticmethod
    def _identity(image: cv2.cuda.GpuMat) -> object:
        return image.cudaPtr(), image.size(), image.type()
