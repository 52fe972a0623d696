"""The Fusion scope, as a context manager."""

import cv2
import numpy as np
import pytest
from binding import needs_own_classes, warpcv
from numpy.testing import assert_array_equal


@pytest.fixture(autouse=True)
def own_kernel_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("WARPCV_KERNEL_CACHE", str(tmp_path_factory.getbasetemp() / "kernels"))


def bright_parts(image):
    gray = warpcv.cvtColor(warpcv.resize(image, (20, 12)), cv2.COLOR_BGR2GRAY)
    return warpcv.threshold(gray, 127, 255, cv2.THRESH_BINARY)[1]


@needs_own_classes
def test_a_block_is_one_launch_with_the_same_result(image):
    with warpcv.Fusion(warpcv.Fusion.WAIT_FOR_COMPILER) as scope:
        result = bright_parts(image)
    if "not recorded" in scope.report():
        pytest.skip(scope.report())
    assert "Fused: resize, cvtColor, threshold" in scope.report()
    assert_array_equal(result.download(), bright_parts(image).download())


def test_numpy_arrays_are_ready_inside_the_block(pixels):
    expected = bright_parts(pixels)
    with warpcv.Fusion():
        assert_array_equal(bright_parts(pixels), expected)


def test_an_exception_ends_the_block_and_keeps_earlier_results(image, pixels):
    scope = warpcv.Fusion()
    with pytest.raises(warpcv.error, match="has not been opened"):
        scope.report()
    with pytest.raises(warpcv.error, match="resize"), scope:
        result = warpcv.bitwise_not(image)
        warpcv.resize(image, (0, 0))
    assert_array_equal(result.download(), np.invert(pixels))
    with scope, pytest.raises(warpcv.error, match="open already"):
        scope.__enter__()


def test_unknown_flags_are_refused():
    with pytest.raises(warpcv.error, match="flags is 8"):
        warpcv.Fusion(8).__enter__()


@needs_own_classes
def test_a_tensor_is_downloaded_in_order_without_the_watcher(image, pixels):
    result = image.clone()
    tensor = warpcv.Tensor(result)
    with warpcv.Fusion(warpcv.Fusion.NO_FOREIGN_WORK):
        warpcv.bitwise_not(image, result)
        assert_array_equal(tensor.download(), np.invert(pixels))
