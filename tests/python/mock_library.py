"""An array library with streams, an allocator and strided views, that runs on the emulator."""

import ctypes

import cv2
import numpy as np
from binding import warpcv
from foreign import Foreign
from numpy.lib.stride_tricks import as_strided


class Array(Foreign):
    """A view of a dense array on the GPU, as `select` would make it of a NumPy array."""

    def __init__(self, values, select=lambda whole: whole):
        super().__init__(values)
        self.whole = np.empty(values.shape, values.dtype)
        self.look_at(select(self.whole))

    def look_at(self, view):
        self.view, self.shape = view, view.shape
        self.tensor.byte_offset = (view.ctypes.data - self.whole.ctypes.data) if view.size else 0
        self.tensor.ndim = view.ndim
        self.tensor.shape = (ctypes.c_int64 * view.ndim)(*view.shape)
        strides = (step // view.itemsize for step in view.strides)
        self.tensor.strides = (ctypes.c_int64 * view.ndim)(*strides)
        return self

    def reshape(self, shape):
        return self.look_at(self.view.reshape(shape))

    def all_values(self):
        Library.stream.waitForCompletion()
        return self.memory.download().view(self.dtype).reshape(self.whole.shape)

    def values(self):
        first = self.tensor.byte_offset // self.dtype.itemsize
        return as_strided(self.all_values().ravel()[first:], self.shape, self.view.strides)


class Library(warpcv._libraries.AnyLibrary):
    has_streams = allocates = True
    stream = cv2.cuda.Stream()

    def current_stream(self, _device):
        return self.stream

    def current_stream_handle(self, _device):
        return self.stream.cudaPtr()

    def empty(self, shape, depth, _like, _device):
        dtype = warpcv._libraries.DTYPE_NAMES[depth]
        if 0 in shape:
            return Array(np.zeros(1, dtype), lambda _: np.empty(shape, dtype))
        return Array(np.full(shape, 77, dtype))

    def channels_first(self, array):
        return array.look_at(np.moveaxis(array.view, -1, -3))


warpcv._libraries.ADAPTERS[__name__] = Library
