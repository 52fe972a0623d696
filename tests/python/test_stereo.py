"""Stereo matching and background subtraction, called as programs call cv2.cuda."""

import cv2
import numpy as np
import pytest
from binding import needs_own_classes, warpcv
from numpy.testing import assert_allclose, assert_array_equal

GpuMat = cv2.cuda.GpuMat


@pytest.fixture
def pair():
    """Two views of a texture, with a disparity of 5."""
    noise = np.random.default_rng(3).integers(1, 256, (8, 24), np.uint8)
    texture = cv2.resize(noise, None, fx=3, fy=3)
    return texture[:, :-5].copy(), texture[:, 5:].copy()


def middle_of(disparity):
    return np.median(disparity[8:16, 28:56])


@needs_own_classes
def test_the_names_of_cv2_cuda():
    assert cv2.cuda.createStereoSGM(P2=90).getP2() == 90
    assert cv2.cuda.createBackgroundSubtractorMOG2().getVarMin() == 4
    assert cv2.cuda.StereoBeliefPropagation_estimateRecommendedParams(640, 480) == (160, 8, 5)


@pytest.mark.parametrize(
    ("create", "scale"),
    [
        (lambda: warpcv.createStereoBM(16, 7), 1),
        (lambda: warpcv.createStereoSGM(numDisparities=16), 16),
        (lambda: warpcv.createStereoBeliefPropagation(8, 2, 2), 1),
        (lambda: warpcv.createStereoConstantSpaceBP(8, 2, 2), 1),
    ],
)
def test_matchers(pair, create, scale):
    matcher = create()
    matcher.setSpeckleWindowSize(50)
    stream = cv2.cuda.Stream()
    disparity = matcher.compute(*map(GpuMat, pair), stream)
    stream.waitForCompletion()
    assert middle_of(disparity.download()) / scale == pytest.approx(5, abs=0.1)
    with pytest.raises(warpcv.error, match="right is"):
        matcher.compute(GpuMat(pair[0]), GpuMat(pair[1][1:]), stream)


def test_the_other_forms_of_compute(pair):
    matcher = warpcv.createStereoSGM(numDisparities=16, mode=cv2.StereoSGBM_MODE_HH)
    disparity = matcher.compute(*pair)
    assert middle_of(disparity) == 80
    assert_array_equal(matcher.compute_with_stream(*pair, cv2.cuda.Stream()), disparity)
    assert (
        middle_of(
            warpcv.createStereoBeliefPropagation(8, 2, 2).compute(left=pair[0], right=pair[1])
        )
        == 5
    )

    assert middle_of(warpcv.createStereoConstantSpaceBP(8, 2, 2).compute(*pair)) == 5
    costs = np.ones((4, 6, 7), np.float32)
    costs[2] = 0
    found = warpcv.createStereoBeliefPropagation(4, 2, 1).compute(costs.reshape(24, 7))
    assert_array_equal(found[1:-1, 1:-1], 2)


def test_maps():
    disparity = np.full((4, 6), 8, np.uint8)
    q = np.array([[1, 0, 0, -3], [0, 1, 0, -2], [0, 0, 0, 500], [0, 0, 1 / 0.1, 0]])
    points = warpcv.reprojectImageTo3D(GpuMat(disparity), q, dst_cn=3).download()
    assert_allclose(points, cv2.reprojectImageTo3D(disparity, q), rtol=1e-6)
    assert warpcv.drawColorDisp(disparity, 16)[0, 0].tolist() == [0, 255, 0, 255]
    speckled = disparity.copy()
    speckled[1, 2] = 50
    assert_array_equal(
        warpcv.createDisparityBilateralFilter().apply(speckled, disparity), disparity
    )


@pytest.mark.parametrize("name", ["MOG", "MOG2"])
def test_subtractors(name):
    subtractor = getattr(warpcv, f"createBackgroundSubtractor{name}")()
    scene = np.full((6, 8, 3), 30, np.uint8)
    stream = cv2.cuda.Stream.Null()
    for _ in range(20):
        subtractor.apply(GpuMat(scene), -1, stream)
    frame = scene.copy()
    frame[2:4] = 250
    expected = (frame[..., 0] == 250) * 255
    assert_array_equal(subtractor.apply(GpuMat(frame), 0, stream).download(), expected)
    assert_array_equal(subtractor.apply(frame), expected)
    known = np.ones((6, 8), np.uint8)
    assert_array_equal(subtractor.apply(scene, known, -1, stream), known * 255)
    assert_array_equal(subtractor.apply(scene, knownForegroundMask=known), known * 255)
    assert_array_equal(subtractor.getBackgroundImage(stream).download(), scene)
    assert_array_equal(subtractor.getBackgroundImage().download(), scene)
