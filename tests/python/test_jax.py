"""JAX's arrays, which are immutable and have no stream that a program can name."""

import os

import cv2
import numpy as np
import pytest
from binding import real_library, warpcv
from numpy.testing import assert_array_equal

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
jax = real_library("jax")


@pytest.mark.parametrize("stream", [None, cv2.cuda.Stream])
def test_results_are_in_order_with_jaxs_own_work(stream):
    values = np.random.default_rng(4).integers(0, 200, (2000, 3000, 3), np.uint8)
    array, given = jax.numpy.asarray(values), stream and stream()
    results = [warpcv.flip(array + turn, 0, stream=given) + 1 for turn in range(20)]
    for turn, result in enumerate(results):
        assert isinstance(result, jax.Array) and result.devices() == array.devices()
        assert_array_equal(result, values[::-1] + (turn + 1))


def test_blobs_and_planar_images(pixels):
    planar = pixels.transpose(2, 0, 1).copy()
    array = jax.numpy.asarray(planar)
    first, second = warpcv.blobFromImage(array), warpcv.blobFromImage(array, 2)
    assert_array_equal(first, planar[None])
    assert_array_equal(second, 2.0 * planar[None])
    assert_array_equal(warpcv.flip(array, 0), planar[:, ::-1])


def test_an_array_is_no_output(pixels):
    array = jax.numpy.asarray(pixels)
    with pytest.raises(ValueError, match="read-only"):
        warpcv.flip(array, 0, array)
    assert_array_equal(array, pixels)
