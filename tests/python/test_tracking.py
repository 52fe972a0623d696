"""Optical flow, keypoints and matching, called as programs call cv2.cuda."""

import cv2
import numpy as np
import pytest
from binding import needs_own_classes, warpcv
from numpy.testing import assert_allclose, assert_array_equal

GpuMat = cv2.cuda.GpuMat


@pytest.fixture
def frames():
    """Two views of a texture, which moves 2 pixels right and 1 down."""
    noise = np.random.default_rng(2).integers(0, 256, (30, 36), np.uint8)
    texture = cv2.resize(noise, None, fx=4, fy=4, interpolation=cv2.INTER_CUBIC)
    return texture[1:, 2:].copy(), texture[:-1, :-2].copy()


def pairs(matches):
    return [(match.queryIdx, match.trainIdx, match.distance) for match in matches]


@needs_own_classes
def test_the_names_of_cv2_cuda():
    assert cv2.cuda.FarnebackOpticalFlow_create(winSize=9).getWinSize() == 9
    assert cv2.cuda_ORB.create(nfeatures=7).getMaxFeatures() == 7
    assert cv2.cuda.DescriptorMatcher_createBFMatcher(cv2.NORM_HAMMING).empty()
    with pytest.raises(cv2.error, match="does not provide"):
        cv2.cuda_NvidiaOpticalFlow_1_0.create((64, 48))


@pytest.mark.parametrize(
    "create",
    [
        lambda: warpcv.FarnebackOpticalFlow.create(1, numIters=3),
        lambda: warpcv.DensePyrLKOpticalFlow.create((9, 9), 1, 5),
        lambda: warpcv.OpticalFlowDual_TVL1.create(
            nscales=3, warps=2, iterations=15, scaleStep=0.5
        ),
        lambda: warpcv.BroxOpticalFlow.create(scale_factor=0.5, inner_iterations=2),
    ],
)
def test_dense_flow(frames, create):
    flow = create().calc(*map(GpuMat, frames), None).download()
    assert_allclose(np.median(flow, axis=(0, 1)), (2, 1), atol=0.1)


def test_sparse_flow_on_gpu_mats_and_on_arrays(frames):
    points = np.float32([[[40, 50]], [[90, 70]], [[-99, 0]]])
    tracker = warpcv.SparsePyrLKOpticalFlow.create(maxLevel=1)
    moved, status, _ = tracker.calc(*frames, points, None)
    assert status.ravel().tolist() == [1, 1, 0]
    assert_allclose((moved - points)[:2, 0], [(2, 1)] * 2, atol=0.05)
    on_device, _, _ = tracker.calc(*map(GpuMat, (*frames, points)), None)
    assert_array_equal(on_device.download(), moved)
    assert_array_equal(tracker.calc(*frames, points[:, 0], None)[0], moved[:, 0])
    assert [each.size for each in tracker.calc(*frames, points[:0], None)] == [0, 0, 0]


def test_fast_gives_the_keypoints_of_cv2(frames):
    detector = warpcv.FastFeatureDetector.create(20)
    expected = {point.pt for point in cv2.FastFeatureDetector.create(20).detect(frames[0])}
    assert {point.pt for point in detector.detect(GpuMat(frames[0]))} == expected
    assert {point.pt for point in detector.convert(detector.detectAsync(frames[0]))} == expected
    assert detector.detect(np.zeros((20, 20), np.uint8)) == []
    keypoints, count = warpcv.detectFast(frames[0], warpcv.FastParams(threshold=20))
    assert keypoints.shape == (2, 5000)
    assert count.item() == len(warpcv.keypointsFromMatrix(keypoints)) == len(expected)


def test_orb_in_every_form(frames):
    orb = warpcv.ORB.create(30, nlevels=2)
    points, descriptors = orb.detectAndCompute(frames[0], None)
    assert descriptors.shape == (len(points), 32)
    assert_array_equal(orb.compute(frames[0], points[::-1])[1], descriptors[::-1])

    image = GpuMat(frames[0])
    matrix, on_device = orb.detectAndComputeAsync(image, None)
    assert [point.pt for point in orb.convert(matrix)] == [point.pt for point in points]
    assert_array_equal(on_device.download(), descriptors)
    assert_array_equal(orb.computeAsync(image, matrix)[1].download(), descriptors)

    param = warpcv.OrbParams(nfeatures=30, nlevels=2)
    _, padded, count = warpcv.detectOrb(frames[0], param=param)
    assert_array_equal(padded[: count.item()], descriptors)
    given = warpcv.matrixFromKeypoints(points)
    assert_array_equal(warpcv.describeOrb(frames[0], given, param=param), descriptors)


def test_matches_are_those_of_cv2():
    queries, trains = np.random.default_rng(3).integers(0, 256, (2, 20, 32), np.uint8)
    matcher = warpcv.DescriptorMatcher.createBFMatcher(cv2.NORM_HAMMING)
    on_cpu = cv2.BFMatcher(cv2.NORM_HAMMING)
    best = pairs(on_cpu.match(queries, trains))
    two = [pairs(each) for each in on_cpu.knnMatch(queries, trains, 2)]
    assert pairs(matcher.match(queries, trains)) == best
    assert pairs(matcher.matchConvert(matcher.matchAsync(GpuMat(queries), GpuMat(trains)))) == best
    assert [pairs(each) for each in matcher.knnMatch(queries, trains, k=2)] == two
    counted = matcher.knnMatchCounted(queries, np.int32([[3]]), trains, None, 2)
    assert [pairs(each) for each in matcher.knnMatchConvert(counted, True)] == two[:3]

    assert matcher.match(queries[:0], trains) == []

    matcher.add([GpuMat(trains)])
    assert_array_equal(matcher.getTrainDescriptors()[0].download(), trains)
    assert pairs(matcher.match(queries)) == best
    found = matcher.knnMatchConvert(matcher.knnMatchAsync(queries, 2))
    assert [pairs(each) for each in found] == two
    assert [len(each) for each in matcher.radiusMatch(trains, 1.0)] == [1] * 20
    with pytest.raises(cv2.error, match="DescriptorMatcher"):
        matcher.match(queries, trains[:, :16].copy())
