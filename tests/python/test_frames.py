"""The calls on frames, which may be arrays of any kind, or YUV views of them."""

import cv2
import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, download
from numpy.testing import assert_allclose, assert_array_equal

BGR = np.random.default_rng(2).integers(0, 256, (24, 32, 3), np.uint8)
NV12 = np.random.default_rng(3).integers(0, 256, (36, 32), np.uint8)
FILLED = warpcv.DrawParams(colors=[(1, 2, 3)], thickness=-1)


def one_box(frames=1):
    found = warpcv.Detections()
    found.upload([[warpcv.Detection(x=4, y=2, width=16, height=8, score=0.5)]] * frames)
    return found


@pytest.mark.parametrize("kind", [np.copy, Foreign, cv2.cuda.GpuMat])
def test_frames_are_drawn_on_in_place(kind):
    frames = [kind(BGR), kind(BGR[:20])]
    warpcv.drawBoxes(frames, one_box(2), FILLED)
    expected = BGR.copy()
    expected[2:10, 4:20] = 1, 2, 3
    for frame in frames:
        drawn = frame if kind is np.copy else download(frame)
        assert_array_equal(drawn, expected[: len(drawn)])


def test_a_batch_may_have_its_channels_first():
    batch = np.zeros((2, 3, 24, 32), np.uint8)
    warpcv.drawBoxes(batch, one_box(2), FILLED)
    assert batch.sum(axis=(2, 3)).tolist() == [[128, 256, 384]] * 2


@pytest.mark.parametrize("hide", [warpcv.pixelateBoxes, warpcv.blurBoxes])
def test_a_box_is_hidden_on_separate_planes(hide):
    luma, chroma = NV12[:24].copy(), NV12[24:].reshape(12, 16, 2).copy()
    hide(warpcv.yuvView(warpcv.PIXEL_NV12, luma, chroma), one_box(), warpcv.HideParams(cells=1))
    expected = NV12[:24].astype(float)
    expected[2:10, 4:20] = expected[2:10, 4:20].mean()
    assert_allclose(luma, expected, atol=0.51)
    assert np.ptp(chroma[1:5, 2:10], axis=(0, 1)).tolist() == [0, 0]


def test_labels_are_written():
    frame = np.zeros((60, 120, 3), np.uint8)
    warpcv.drawLabels(frame, one_box(), warpcv.Labels(["cat"], showScores=False), FILLED)
    assert frame.max() > 200
    assert not frame[20:].any()


def test_the_lists_must_match_the_frames():
    frame = BGR.copy()
    with pytest.raises(cv2.error, match="frames"):
        warpcv.drawBoxes(frame, one_box(2))
    assert_array_equal(frame, BGR)
    with pytest.raises(TypeError):
        warpcv.drawBoxes([frame, warpcv.yuvView(warpcv.PIXEL_NV12, NV12)], one_box(2))


def test_surfaces_are_converted_both_ways():
    decoded = warpcv.convertFromYuv(warpcv.yuvView(warpcv.PIXEL_NV12, NV12))
    assert_array_equal(decoded, cv2.cvtColor(NV12, cv2.COLOR_YUV2BGR_NV12))
    surface = warpcv.yuvView(warpcv.PIXEL_P010, np.zeros((36, 32), np.uint16), warpcv.YUV_BT2020)
    smooth = BGR[::2, ::2].repeat(2, 0).repeat(2, 1)
    warpcv.convertToYuv(smooth, surface)
    assert_array_equal(warpcv.convertFromYuv(surface, cv2.CV_8UC3), smooth)


def test_views_make_a_blob():
    param = warpcv.Image2BlobParams(1, (16, 12))
    views = [warpcv.yuvView(warpcv.PIXEL_NV12, NV12[:24], NV12[24:])]
    expected = warpcv.blobFromYuv([NV12], warpcv.PIXEL_NV12, param)
    assert_array_equal(warpcv.blobFromViews(views, param), expected)


@pytest.mark.parametrize("kind", [cv2.CV_16SC2, cv2.CV_32FC1, cv2.CV_32FC2])
def test_maps_undistort_a_blob(kind):
    camera = np.float64([(30, 0, 16), (0, 30, 12), (0, 0, 1)])
    lens = np.float64([-0.3, 0.1, 0, 0])
    map1, map2 = cv2.initUndistortRectifyMap(camera, lens, None, camera, (32, 24), kind)
    param = warpcv.Image2BlobParams(1, (20, 20), mode=warpcv.DNN_PMODE_LETTERBOX)
    expected = warpcv.blobFromImageWithParams(cv2.remap(BGR, map1, map2, cv2.INTER_LINEAR), param)
    assert_array_equal(warpcv.blobFromRemap([BGR, BGR], map1, map2, param), [expected[0]] * 2)


def test_each_band_has_its_mean():
    image = np.random.default_rng(4).integers(0, 9000, (10, 12, 7), np.uint16)
    param = warpcv.Image2BlobParams()
    param.bandMean = list(range(7))
    expected = (image - np.arange(7.0)).transpose(2, 0, 1)
    assert_array_equal(warpcv.blobFromImageWithParams(image, param)[0], expected)


def test_patches_are_rows():
    blob = np.arange(3 * 4 * 4, dtype=np.float32).reshape(1, 3, 4, 4)
    param = warpcv.PatchParams(patchSize=2, mergeSize=1, temporalSize=1)
    expected = blob.reshape(3, 2, 2, 2, 2).transpose(1, 3, 0, 2, 4).reshape(4, 12)
    assert_array_equal(warpcv.patchesFromBlob(blob, param), expected)
