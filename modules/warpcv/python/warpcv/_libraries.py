"""What is particular to NumPy, PyTorch, CuPy and JAX. The compiled module calls all of this.

No library is imported here unless the program has already passed one of its arrays.
"""

import functools
import sys
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

# In the order of OpenCV's depths.
DTYPE_NAMES = (
    "uint8",
    "int8",
    "uint16",
    "int16",
    "int32",
    "float32",
    "float64",
    "float16",
    "bfloat16",
)

Shape = tuple[int, ...]


class AnyLibrary:
    """A library that is known only through DLPack. Its results on the GPU are Tensors."""

    always_on_host = False
    has_streams = False
    records_uses = False
    allocates = False
    immutable = False

    def from_host(self, values: NDArray[Any], channels_first: bool) -> Any:
        return np.moveaxis(values, -1, -3) if channels_first else values


class NumPy(AnyLibrary):
    always_on_host = True


class Torch(AnyLibrary):
    has_streams = records_uses = allocates = True

    def __init__(self) -> None:
        self.torch = sys.modules["torch"]
        self.dtypes = [getattr(self.torch, name, None) for name in DTYPE_NAMES]
        # PyTorch takes 2 microseconds longer to allocate if it is given a device's number.
        self.device = functools.cache(functools.partial(self.torch.device, "cuda"))

    def current_stream(self, device: int) -> Any:
        return self.torch.cuda.current_stream(device)

    def current_stream_handle(self, device: int) -> int:
        return int(self.current_stream(device).cuda_stream)

    def empty(self, shape: Shape, depth: int, _like: Any, device: int) -> Any:
        return self.torch.empty(shape, dtype=self.dtypes[depth], device=self.device(device))

    def channels_first(self, array: Any) -> Any:
        return array.movedim(-1, -3)

    def from_host(self, values: NDArray[Any], channels_first: bool) -> Any:
        return self.torch.from_numpy(super().from_host(values, channels_first))


class CuPy(AnyLibrary):
    has_streams = allocates = True

    def __init__(self) -> None:
        self.cupy = sys.modules["cupy"]

    def current_stream(self, device: int) -> Any:
        return self.cupy.cuda.get_current_stream(device)

    def current_stream_handle(self, device: int) -> int:
        return int(self.current_stream(device).ptr)

    def empty(self, shape: Shape, depth: int, _like: Any, _device: int) -> Any:
        return self.cupy.empty(shape, DTYPE_NAMES[depth])

    def channels_first(self, array: Any) -> Any:
        return self.cupy.moveaxis(array, -1, -3)


class Jax(AnyLibrary):
    allocates = immutable = True

    def __init__(self) -> None:
        self.jax = sys.modules["jax"]

    def empty(self, shape: Shape, depth: int, like: Any, _device: int) -> Any:
        (device,) = like.devices()
        return self.jax.numpy.zeros(shape, DTYPE_NAMES[depth], device=device)

    def adopt(self, tensor: Any) -> Any:
        """JAX cannot know that its array was written, so it imports the memory again, in order."""
        return self.jax.numpy.from_dlpack(tensor)

    def channels_first(self, array: Any) -> Any:
        return self.jax.numpy.moveaxis(array, -1, -3)

    def from_host(self, values: NDArray[Any], channels_first: bool) -> Any:
        host = self.jax.devices("cpu")[0]
        return self.jax.device_put(super().from_host(values, channels_first), host)


ADAPTERS: dict[str, type[AnyLibrary]] = {"torch": Torch, "cupy": CuPy, "jax": Jax, "jaxlib": Jax}


def adapter_for(array_type: type) -> AnyLibrary | None:
    if issubclass(array_type, np.ndarray):
        return NumPy()
    if not hasattr(array_type, "__dlpack__"):
        return None
    packages = (base.__module__.partition(".")[0] for base in array_type.__mro__)
    return next((ADAPTERS[name] for name in packages if name in ADAPTERS), AnyLibrary)()


def view_of(given: Any) -> NDArray[Any]:
    is_foreign = hasattr(given, "__dlpack__") and not isinstance(given, np.ndarray)
    return np.from_dlpack(given) if is_foreign else np.asarray(given)


def pixels_of_narrow_view(given: Any) -> NDArray[Any] | None:
    """Returns the interleaved pixels under a C x H x W view whose shape fits either order."""
    values = view_of(given)
    if values.ndim < 3 or not (1 < values.shape[-3] <= 4 and values.shape[-1] <= 4):
        return None
    pixels = np.moveaxis(values, -3, -1)
    is_interleaved = pixels.strides[-2:] == (pixels.shape[-1] * pixels.itemsize, pixels.itemsize)
    return pixels if is_interleaved else None


def host_array(given: Any) -> NDArray[Any]:
    """Returns a contiguous array. As in cv2, 64-bit integers become 32-bit ones."""
    values = view_of(given)
    if values.dtype.kind not in "biuf":
        raise TypeError(f"an array must hold real numbers, and not {values.dtype}")
    dtype = values.dtype if values.dtype.isnative else values.dtype.newbyteorder("=")
    if dtype == np.int64:
        if values.size and not -(2**31) <= values.min() <= values.max() < 2**31:
            raise OverflowError("an int64 array holds values that do not fit in 32 bits")
        dtype = np.dtype(np.int32)
    return np.require(values, dtype, ["C_CONTIGUOUS", "ALIGNED"])


def host_dtype(depth: int) -> str:
    if DTYPE_NAMES[depth] == "bfloat16":
        raise TypeError("NumPy has no bfloat16, so such a result must stay on the GPU")
    return DTYPE_NAMES[depth]


def empty_host_array(shape: Shape, depth: int) -> NDArray[Any]:
    return np.empty(shape, host_dtype(depth))


def strided_host_array(shape: Shape, depth: int, steps: list[int], size: int) -> NDArray[Any]:
    return np.ndarray(shape, host_dtype(depth), np.empty(size, np.uint8), strides=steps)


def host_array_at(address: int, shape: Shape, depth: int, owner: object) -> NDArray[Any]:
    layout = {"data": (address, False), "shape": shape, "typestr": np.dtype(DTYPE_NAMES[depth]).str}
    return np.asarray(SimpleNamespace(__array_interface__={**layout, "version": 3}, owner=owner))


def require_writable(given: Any, contiguous: NDArray[Any]) -> None:
    values = view_of(given)
    if not values.flags.writeable or isinstance(adapter_for(type(given)), Jax):
        raise ValueError("the output is read-only")
    if values.itemsize != contiguous.itemsize:
        raise TypeError(f"an output cannot hold {values.dtype}")


def copy_back(given: Any, contiguous: NDArray[Any]) -> None:
    values = view_of(given)
    if not np.may_share_memory(values, contiguous):
        values[...] = contiguous


def stream_handle(stream: Any) -> int | None:
    """Returns the cudaStream_t of any library's stream, or None for another object."""
    if isinstance(stream, int):
        return None if isinstance(stream, bool) else stream
    if hasattr(stream, "cuda_stream"):
        return int(stream.cuda_stream)
    if hasattr(stream, "__cuda_stream__"):
        return int(stream.__cuda_stream__()[1])
    if not hasattr(stream, "wait_event"):
        return None
    # CuPy's name for the handle, and that of a plain torch.Stream.
    names = [name for name in ("ptr", "native_handle") if hasattr(stream, name)]
    return int(getattr(stream, names[0])) if names else None


def is_numpy_bool(value: object) -> bool:
    return isinstance(value, np.bool_)
