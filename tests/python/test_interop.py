from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, TorchLikeStream, described, download
from numpy.testing import assert_array_equal


def test_an_import_shares_memory_and_is_released_once(pixels):
    array = Foreign(pixels)
    image = warpcv.asGpuMat(array)
    assert image.cudaPtr() == array.memory.cudaPtr()
    row = image.row(1)
    del image
    assert array.releases == 0
    del row
    assert array.releases == 1


def test_an_export_shares_memory_and_outlives_its_owner(pixels):
    image = cv2.cuda.GpuMat(pixels)
    tensor = warpcv.Tensor(image)
    assert tensor.shape == pixels.shape
    assert "dltensor_versioned" in repr(tensor.__dlpack__(max_version=(1, 0)))
    capsule = tensor.__dlpack__()
    assert described(capsule).data == image.cudaPtr()
    again = warpcv.asGpuMat(tensor)
    del image, tensor, capsule
    assert_array_equal(again.download(), pixels)


def test_a_capsule_that_nobody_takes_lets_its_memory_go(pixels):
    array = Foreign(pixels)
    capsule = warpcv.Tensor(warpcv.asGpuMat(array)).__dlpack__()
    assert array.releases == 0
    del capsule
    assert array.releases == 1


def test_an_arrays_library_is_told_the_calls_stream(pixels):
    array, stream = Foreign(pixels), TorchLikeStream()
    for given in (None, 0, stream, stream.cuda_stream, stream.own):
        result = warpcv.flip(array, 1, stream=given)
        assert array.streams.pop() == (stream.cuda_stream if given else 1)
        assert_array_equal(download(result), pixels[:, ::-1])
    assert warpcv.asStream(stream).cudaPtr() == stream.cuda_stream


def streams_of_each_library(handle):
    return [
        handle,
        SimpleNamespace(__cuda_stream__=lambda: (0, handle)),
        SimpleNamespace(cuda_stream=handle),
        SimpleNamespace(ptr=handle, wait_event=None),
        SimpleNamespace(native_handle=handle, wait_event=None),
    ]


def test_each_librarys_stream_is_recognised():
    own = cv2.cuda.Stream()
    for stream in streams_of_each_library(own.cudaPtr()):
        assert warpcv.asStream(stream).cudaPtr() == own.cudaPtr()
    with pytest.raises(TypeError, match="AnyStream"):
        warpcv.asStream(SimpleNamespace(wait_event=None))


def test_another_librarys_default_stream_is_not_waited_for(pixels):
    # The library waits for stream 0 alone, and 1 is cudaStreamLegacy.
    assert warpcv.asStream(None).cudaPtr() == 0
    for stream in streams_of_each_library(0):
        assert warpcv.asStream(stream).cudaPtr() == 1
        flipped = warpcv.flip(Foreign(pixels), 1, stream=stream)
        assert_array_equal(download(flipped), pixels[:, ::-1])


def test_an_error_outlasts_the_release_of_the_calls_arrays(pixels):
    array = Foreign(pixels)
    with pytest.raises(cv2.error, match="warpcv::resize"):
        warpcv.resize(array, (0, 0))
    assert array.releases == 1


def test_what_cannot_be_shared_is_refused(pixels, image):
    wide = Foreign(np.zeros((2, 2), np.int64))
    with pytest.raises(cv2.error, match="elements"):
        warpcv.asGpuMat(wide)
    assert wide.releases == 1
    with pytest.raises(TypeError, match="GPU"):
        warpcv.asGpuMat(pixels)
    with pytest.raises(TypeError, match="stream"):
        warpcv.flip(image, 0, stream="default")
    with pytest.raises(BufferError):
        warpcv.Tensor(image).__dlpack__(copy=True)
