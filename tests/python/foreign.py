"""Another library's arrays, made and read by DLPack's layout alone."""

import ctypes

import cv2
import numpy as np

KINDS = "iuf"


class ManagedTensor(ctypes.Structure):
    pass


Deleter = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
ManagedTensor._fields_ = [
    ("data", ctypes.c_size_t),
    ("device_type", ctypes.c_int),
    ("device_id", ctypes.c_int),
    ("ndim", ctypes.c_int),
    ("code", ctypes.c_uint8),
    ("bits", ctypes.c_uint8),
    ("lanes", ctypes.c_uint16),
    ("shape", ctypes.POINTER(ctypes.c_int64)),
    ("strides", ctypes.POINTER(ctypes.c_int64)),
    ("byte_offset", ctypes.c_uint64),
    ("context", ctypes.c_void_p),
    ("deleter", Deleter),
]
new_capsule = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)(("PyCapsule_New", ctypes.pythonapi))
capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Foreign:
    """A dense array on the GPU, which records its exports."""

    # An export may outlive every other reference.
    everything = []  # noqa: RUF012

    def __init__(self, values):
        values = np.ascontiguousarray(values)
        self.shape, self.dtype = values.shape, values.dtype
        self.memory = cv2.cuda.GpuMat(values.view(np.uint8).reshape(1, -1))
        self.streams = []
        self.releases = 0
        self.tensor = ManagedTensor(
            data=self.memory.cudaPtr(),
            device_type=2,
            ndim=values.ndim,
            code=KINDS.index(values.dtype.kind),
            bits=8 * values.itemsize,
            lanes=1,
            shape=(ctypes.c_int64 * values.ndim)(*values.shape),
            deleter=Deleter(self._release),
        )
        Foreign.everything.append(self)

    def first_slots(self, count):
        """As array[:count]."""
        part = Foreign(np.zeros(self.shape, self.dtype))
        part.memory, part.shape = self.memory, (count, *self.shape[1:])
        part.tensor.data, part.tensor.shape[0] = self.tensor.data, count
        return part

    def _release(self, _):
        self.releases += 1

    def __dlpack_device__(self):
        return 2, 0

    def __dlpack__(self, *, stream=None):
        self.streams.append(stream)
        return new_capsule(ctypes.addressof(self.tensor), b"dltensor", None)


def described(capsule):
    return ManagedTensor.from_address(capsule_pointer(capsule, b"dltensor"))


def download(array):
    if isinstance(array, cv2.cuda.GpuMat):
        return array.download()
    capsule = array.__dlpack__()
    tensor = described(capsule)
    dtype = np.dtype(f"{KINDS[tensor.code]}{tensor.bits // 8}")
    shape = tensor.shape[: tensor.ndim]
    row_bytes = int(np.prod(shape[1:])) * dtype.itemsize
    step = tensor.strides[0] * dtype.itemsize if tensor.strides else row_bytes
    rows = cv2.cuda.createGpuMatFromCudaMemory(shape[0], row_bytes, cv2.CV_8U, tensor.data, step)
    cv2.cuda.Stream.Null().waitForCompletion()
    return rows.download().view(dtype).reshape(shape)


class TorchLikeStream:
    def __init__(self):
        self.own = cv2.cuda.Stream()
        self.cuda_stream = self.own.cudaPtr()
