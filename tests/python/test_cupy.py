"""CuPy's arrays, streams, memory pool and graphs."""

import pytest
from binding import real_library, warpcv
from numpy.testing import assert_array_equal

cupy = real_library("cupy")

SPIN = cupy.RawKernel(
    'extern "C" __global__ void spin() { auto t = clock64(); while (clock64() - t < 4e8); }', "spin"
)


@pytest.fixture
def array(pixels):
    result = cupy.asarray(pixels)
    # A kernel's first launch waits while its code is loaded.
    warpcv.flip(result, 0).copy().fill(0)
    SPIN.compile()
    cupy.cuda.Device().synchronize()
    return result


def test_memory_is_shared_and_comes_from_cupys_pool(pixels, array, image):
    assert warpcv.asGpuMat(array).cudaPtr() == array.data.ptr
    assert cupy.from_dlpack(warpcv.Tensor(image)).data.ptr == image.cudaPtr()
    blob = warpcv.blobFromImage(array)
    assert isinstance(blob.data.mem, cupy.cuda.memory.PooledMemory)
    assert_array_equal(blob.get()[0], pixels.transpose(2, 0, 1))
    assert_array_equal(warpcv.flip(blob, 0).get()[0], pixels[::-1].transpose(2, 0, 1))


@pytest.mark.parametrize("own_stream", [False, True])
def test_a_call_is_queued_on_the_current_stream_and_keeps_its_input(pixels, array, own_stream):
    stream = cupy.cuda.Stream(non_blocking=True) if own_stream else cupy.cuda.Stream.null
    source = array.copy()
    cupy.cuda.Device().synchronize()
    with stream:
        cupy.empty_like(array)
        SPIN((1,), (1,), ())
        result = warpcv.flip(source, 0)
        assert not stream.done
    del source
    overwritten = [cupy.zeros_like(array) for _ in range(64)]
    cupy.cuda.Device().synchronize()
    assert_array_equal(result.get(), pixels[::-1])
    assert len(overwritten) == 64


def test_a_call_is_captured(pixels, array):
    result = cupy.empty_like(array)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        warpcv.flip(array, 1, result)
        graph = stream.end_capture()
        array.set(255 - pixels)
        graph.launch(stream)
        assert_array_equal(result.get(), 255 - pixels[:, ::-1])
