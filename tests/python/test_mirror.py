import re
from pathlib import Path

import cv2
import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, TorchLikeStream, download
from numpy.testing import assert_allclose, assert_array_equal


def test_every_stock_function_is_there():
    listing = Path(__file__).parents[1] / "dropin" / "stock_functions.inc"
    names = re.findall(r"FUNCTION\((\w+)\)", listing.read_text())
    assert len(names) == 126
    assert [name for name in names if not callable(getattr(warpcv, name, None))] == []


def test_gpu_mats_and_streams_as_in_cv2_cuda(pixels, image):
    stream = cv2.cuda.Stream()
    gray = warpcv.cvtColor(image, cv2.COLOR_BGR2GRAY, stream=stream)
    small = warpcv.resize(
        gray, (9, 7), None, 0, 0, cv2.INTER_LINEAR | warpcv.INTER_MATCH_CPU, stream
    )
    stream.waitForCompletion()
    assert isinstance(small, cv2.cuda.GpuMat)
    assert_array_equal(
        small.download(), cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), (9, 7))
    )


def test_optional_arrays_scalars_and_host_results(pixels, image):
    assert_array_equal(warpcv.add(image, image).download(), cv2.add(pixels, pixels))
    brighter = warpcv.addWithScalar(image, (1, 2, 3))
    assert_array_equal(brighter.download(), cv2.add(pixels, (1, 2, 3, 0)))
    assert warpcv.sum(image) == cv2.sumElems(pixels)
    planes = warpcv.split(image)
    blue = pixels[..., 0].copy()
    assert warpcv.minMaxLoc(planes[0]) == cv2.minMaxLoc(blue)
    assert warpcv.countNonZero(planes[0]) == np.count_nonzero(blue)
    moments = warpcv.moments(planes[0], order=warpcv.FIRST_ORDER_MOMENTS)
    assert moments["m10"] == cv2.moments(blue)["m10"]
    assert_array_equal(warpcv.merge(planes[::-1]).download(), pixels[..., ::-1])
    shifted = warpcv.warpAffine(image, np.array([[1.0, 0, 2], [0, 1, 0]]), (44, 30))
    assert_array_equal(shifted.download()[:, 2:], pixels[:, :-2])
    four = cv2.cuda.GpuMat(np.array([[[1, 2, 3, 4]]], np.uint8))
    assert warpcv.swapChannels(four, (3, 0, 1, 2)).download().ravel().tolist() == [4, 1, 2, 3]


def test_objects_take_any_array(pixels):
    gray = pixels[..., 0].copy()
    median = warpcv.createMedianFilter(cv2.CV_8UC1, 3)
    assert_array_equal(download(median.apply(Foreign(gray))), cv2.medianBlur(gray, 3))
    clahe = warpcv.createCLAHE(2, (2, 2))
    assert clahe.getClipLimit() == 2
    equalised = clahe.apply(Foreign(gray), TorchLikeStream())
    assert_allclose(download(equalised), cv2.createCLAHE(2, (2, 2)).apply(gray), atol=1)
    table = warpcv.createLookUpTable(np.arange(256, dtype=np.uint8)[None, ::-1].copy())
    assert_array_equal(table.transform(cv2.cuda.GpuMat(gray)).download(), 255 - gray)


def test_a_foreign_output_is_written_in_place_and_returned(pixels):
    src, dst = Foreign(pixels), Foreign(np.zeros_like(pixels))
    assert warpcv.flip(src, 0, dst) is dst
    assert (src.releases, dst.releases) == (1, 1)
    assert_array_equal(download(dst), pixels[::-1])
    planes = [Foreign(np.zeros((30, 44), np.uint8)) for _ in range(3)]
    assert list(warpcv.split(src, planes)) == planes
    assert_array_equal(download(warpcv.merge(planes)), pixels)


def test_errors_name_the_function(image):
    with pytest.raises(cv2.error, match="warpcv::resize"):
        warpcv.resize(image, (0, 0))


def test_a_second_input_is_not_taken_for_an_output(pixels):
    gray = pixels[..., 0].copy()
    mask = (gray > 127).astype(np.uint8)
    dx, dy = (cv2.Sobel(gray, cv2.CV_16S, *order) for order in ((1, 0), (0, 1)))
    canny = warpcv.createCannyEdgeDetector(100, 200)
    for make in (cv2.cuda.GpuMat, Foreign):
        assert download(warpcv.calcHist(make(gray), make(mask))).sum() == mask.sum()
        edges = download(canny.detect(make(dx), make(dy)))
        assert edges.any()
        assert_array_equal(edges, download(canny.detect(dx=make(dx), dy=make(dy))))
