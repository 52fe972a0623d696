"""GpuMat and its companions, as cv2.cuda scripts use them."""

import gc

import cv2
import numpy as np
import pytest
from binding import needs_own_classes, warpcv
from foreign import Foreign
from numpy.testing import assert_array_equal

pytestmark = needs_own_classes


def test_constructors_and_views(pixels, image):
    assert (image.size(), image.type(), image.channels()) == ((44, 30), cv2.CV_8UC3, 3)
    assert warpcv.CV_8UC3 == cv2.CV_8UC3
    for filled in (
        cv2.cuda.GpuMat(2, 3, cv2.CV_16SC2, (1, -2)),
        cv2.cuda_GpuMat((3, 2), cv2.CV_16SC2, (1, -2)),
    ):
        assert filled.download().tolist() == [[[1, -2]] * 3] * 2
    for part in (
        cv2.cuda.GpuMat(image, (3, 2, 8, 6)),
        cv2.cuda.GpuMat(image, (2, 8), (3, 11)),
        image.rowRange(2, 8).colRange((3, 11)),
    ):
        assert part.locateROI() == ((44, 30), (3, 2))
        assert_array_equal(part.download(), pixels[2:8, 3:11])
    assert cv2.cuda.GpuMat().download() is None
    assert cv2.cuda.createContinuous(5, 7, cv2.CV_8UC3).step == 21
    assert cv2.cuda.ensureSizeIsEnough(5, 7, cv2.CV_8UC3, image).cudaPtr() == image.cudaPtr()


def test_an_upload_never_takes_the_first_axis_for_channels():
    values = np.arange(3 * 6 * 8, dtype=np.float32).reshape(3, 6, 8)
    image = cv2.cuda.GpuMat(values)
    assert (image.size(), image.channels()) == ((6, 3), 8)
    assert_array_equal(image.download(), values)
    assert cv2.cuda.GpuMat(np.zeros(5, np.uint8)).size() == (1, 5)
    with pytest.raises(cv2.error, match="not an image"):
        image.upload(values[None])
    assert_array_equal(image.download(), values)


def test_a_gpu_array_is_copied_by_upload_and_shared_by_from_dlpack(pixels):
    array = Foreign(pixels)
    copy, shared = cv2.cuda.GpuMat(array), cv2.cuda.GpuMat.from_dlpack(array)
    assert copy.cudaPtr() != shared.cudaPtr() == array.memory.cudaPtr()
    assert_array_equal(copy.download(), pixels)


def test_downloads_into_arrays(pixels, image):
    stream = cv2.cuda.Stream()
    whole = np.zeros((30, 50, 3), np.uint8)
    for output in (np.zeros_like(pixels), whole[:, 3:47]):
        assert image.download(stream, output) is output
        stream.waitForCompletion()
        assert_array_equal(output, pixels)
    assert_array_equal(image.download(whole), pixels)
    assert not whole[:, :3].any()


def test_the_conversions_of_every_version_of_cv2(pixels, image):
    stream, output = cv2.cuda.Stream(), cv2.cuda.GpuMat(30, 44, cv2.CV_32FC3)
    for arguments, named, scale, shift in (
        ((), {}, 1, 0),
        ((output,), {}, 1, 0),
        ((stream,), {}, 1, 0),
        ((stream, output), {}, 1, 0),
        ((2,), {}, 2, 0),
        ((2, stream), {}, 2, 0),
        ((2, output, 3), {}, 2, 3),
        ((output, 2, 3), {}, 2, 3),
        ((2, 3, stream, output), {}, 2, 3),
        ((), {"alpha": 2, "beta": 3, "stream": stream}, 2, 3),
    ):
        result = image.convertTo(cv2.CV_32FC3, *arguments, **named)
        stream.waitForCompletion()
        assert_array_equal(result.download(), pixels * float(scale) + shift)


def test_masked_copies_and_fills(pixels, image):
    inside = pixels[..., :1] > 127
    mask, stream = cv2.cuda.GpuMat(inside.astype(np.uint8)), cv2.cuda.Stream()
    output = image.clone()
    assert output.setTo((1, 2, 3), stream) is output
    image.copyTo(mask, stream, output)
    stream.waitForCompletion()
    assert_array_equal(output.download(), np.where(inside, pixels, (1, 2, 3)))
    assert_array_equal(image.copyTo(mask=mask).download(), pixels * inside)
    assert_array_equal(image.setTo(0, mask).download(), pixels * ~inside)


def test_page_locked_memory_outlives_its_owner(pixels, image):
    memory, stream = cv2.cuda.HostMem(30, 44, cv2.CV_8UC3), cv2.cuda.Stream()
    array = memory.createMatHeader()
    image.download(stream, memory)
    again = cv2.cuda.GpuMat()
    again.upload(memory, stream)
    del memory
    gc.collect()
    stream.waitForCompletion()
    assert_array_equal(array, pixels)
    assert_array_equal(again.download(), pixels)
    with pytest.raises(ValueError, match="contiguous"):
        cv2.cuda.registerPageLocked(pixels[:, 1:])


def test_buffers_may_be_released_in_any_order():
    pool = cv2.cuda.BufferPool(cv2.cuda.Stream())
    first, second = (pool.getBuffer(4, 5, cv2.CV_8UC1).setTo(value) for value in (1, 2))
    del first, pool
    cv2.cuda.GpuMat(4, 5, cv2.CV_8UC1, 3)
    assert_array_equal(second.download(), 2)


def test_events_and_devices(image):
    stream, start, end = cv2.cuda.Stream(), cv2.cuda.Event(), cv2.cuda.Event()
    start.record(stream)
    warpcv.flip(image, 0, image, stream)
    end.record(stream)
    end.waitForCompletion()
    assert stream.queryIfComplete() and cv2.cuda.Event.elapsedTime(start, end) >= 0
    device = cv2.cuda.DeviceInfo(cv2.cuda.getDevice())
    assert device.name() and device.multiProcessorCount() > 0 and len(device.maxGridSize()) == 3
    assert device.isCompatible() and cv2.cuda.TargetArchs.hasEqualOrGreater(7, 5)


def test_no_stub_of_opencv_python_is_left(image):
    assert cv2.cuda.Stream_Null().cudaPtr() == 0
    assert cv2.cuda.TargetArchs_hasEqualOrGreater(7, 5)
    with pytest.raises(cv2.error, match="does not provide"):
        cv2.cuda.fastNlMeansDenoising(image, 3)
    with pytest.raises(cv2.error):
        cv2.cuda.GpuMat(-1, 3, cv2.CV_8U)
