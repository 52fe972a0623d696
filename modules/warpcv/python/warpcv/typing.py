"""The types of WarpCV's arguments, for annotations."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias


class Array(Protocol):
    """A GpuMat, a NumPy array, or any other array that has DLPack."""

    def __dlpack_device__(self) -> Any: ...


class CudaStream(Protocol):
    """A stream of WarpCV, PyTorch, CuPy or cuda.core."""

    def __cuda_stream__(self) -> Any: ...


class LibraryStream(Protocol):
    """A stream of an older PyTorch or CuPy."""

    def wait_event(self, event: Any, /) -> Any: ...


class BlobParams(Protocol):
    """WarpCV's Image2BlobParams, or that of cv2.dnn."""

    @property
    def paddingmode(self) -> int: ...


Arrays: TypeAlias = Array | Sequence[Array]
StreamObject: TypeAlias = CudaStream | LibraryStream
AnyStream: TypeAlias = StreamObject | int
Scalar: TypeAlias = float | Sequence[float]
