"""The heads and lists beyond plain boxes. The C++ tests check their values in depth."""

import pickle

import cv2
import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, download
from numpy.testing import assert_allclose, assert_array_equal

presets = warpcv.presets


def finished(*rows):
    head = np.zeros((1, 300, len(rows[0])), np.float32)
    head[0, : len(rows)] = rows
    return head


def test_keypoints_are_viewed_and_downloaded():
    head = finished((10, 20, 30, 60, 0.9, 0, 11, 21, 0.5, 12, 22, 0.75))
    found = warpcv.decodeDetections(head, None, presets.yoloPoseHead(2, endToEnd=True))
    expected = [(11, 21, 0.5), (12, 22, 0.75)]
    assert [(p.x, p.y, p.score) for p in found.downloadKeypoints(0)[0]] == expected
    assert_array_equal(found.keypoints().download()[0, :2], [expected, np.zeros((2, 3))])
    with pytest.raises(cv2.error, match="no values of this kind"):
        found.orientedBoxes()


def test_oriented_boxes_are_viewed_and_downloaded():
    head = finished((50, 40, 30, 10, 0.9, 3, 0.5))
    found = warpcv.decodeDetections(Foreign(head), None, presets.yoloObbHead(endToEnd=True))
    assert found.orientedBoxes().download()[0, 0].tolist() == [50, 40, 30, 10, 0.5]
    assert [(box.centerX, box.angle) for box in found.downloadOrientedBoxes(0)] == [(50, 0.5)]


def test_boxes_and_logits_are_two_arrays():
    boxes = np.float32([[(0.5, 0.5, 0.25, 0.5), (0.1, 0.1, 0.1, 0.1)]])
    logits = np.float32([[(0, 9, 0), (0, 0, 9)]])
    fit = warpcv.getBlobTransform((200, 100), presets.rtDetr())
    (found,) = warpcv.decodeDetections(boxes, logits, fit, presets.detrHead()).download(0)
    assert_allclose(
        (found.x, found.y, found.width, found.height, found.classId), (75, 25, 50, 50, 1)
    )


def test_a_class_filter_is_a_list():
    param = presets.yoloEndToEndHead()
    param.onlyClasses = [2]
    param = pickle.loads(pickle.dumps(param))
    head = finished((0, 0, 20, 20, 0.9, 1), (0, 0, 20, 20, 0.8, 2))
    assert [one.classId for one in warpcv.decodeDetections(head, None, param).download(0)] == [2]


def test_nms_takes_columns_of_a_table_and_empty_lists():
    table = np.float32([(0, 0, 10, 10, 0.5, 0), (1, 0, 10, 10, 0.9, 0), (0, 0, 10, 10, 0.7, 1)])
    for classes, kept in (table[:, 5], [1, 2]), (np.int32([0, 1, 2]), [1, 2, 0]), (None, [1]):
        found = warpcv.nmsBoxes(table[:, :4], table[:, 4], classes)
        assert [one.anchor for one in found.download(0)] == kept
    assert warpcv.nmsBoxes(table[:0, :4], table[:0, 4]).download() == [[]]


def test_tiles_are_merged():
    tiles = warpcv.Detections()
    tiles.upload([[warpcv.Detection(x=x, width=10, height=10, score=0.5)] for x in (0, 4)])
    assert [(one.x, one.width) for one in warpcv.mergeDetections(tiles).download(0)] == [(0, 14)]


def test_no_box_is_dropped_by_default():
    boxes = np.float32([(3 * i, 0, 2, 2) for i in range(700)])
    assert len(warpcv.nmsBoxes(boxes, np.ones(700, np.float32)).download(0)) == 700


def test_heat_maps_of_crops_give_keypoints_in_their_frames(image):
    found = warpcv.Detections()
    found.upload([[], [warpcv.Detection(x=8, y=4, width=16, height=16, score=1)]])
    param = warpcv.Image2BlobParams(1, (16, 16))
    blob, crops = warpcv.cropDetections([image, image], found, param, warpcv.CropParams(slots=2))
    expected = download(warpcv.blobFromRegions(image, [(8, 4, 16, 16)], param))
    assert_array_equal(download(blob)[:1], expected)
    assert [(crop.image, crop.detection) for crop in crops.download()] == [(1, 0)]
    assert crops.images().download().tolist() == [1, -1]
    assert crops.counts().download().tolist() == [1, 1]
    maps = np.zeros((2, 1, 16, 16), np.float32)
    maps[:, 0, 5, 3] = 0.5
    assert warpcv.keypointsFromHeatMaps(maps, crops).tolist() == [[[11, 9, 0.5]], [[0, 0, 0]]]


def test_masks_are_cut_to_their_boxes():
    param = presets.yoloSegmentHead(endToEnd=True)
    head, prototypes = finished((8, 4, 24, 12, 0.9, 0, 1)), np.ones((1, 1, 8, 8), np.float32)
    fit = warpcv.getBlobTransform((32, 32), warpcv.Image2BlobParams())
    found = warpcv.decodeDetections(head, fit, param)
    masks = warpcv.boxMasksFromBlob(prototypes, head, found, fit, 4, param)
    (cut,) = masks.download(0)
    assert cut.box == (8, 4, 16, 8)
    assert_array_equal(cut.mask, np.full((8, 16), 255))
    with pytest.raises(cv2.error, match="2 weights"):
        warpcv.boxMasksFromBlob(
            prototypes, np.pad(head, ((0, 0), (0, 0), (0, 1))), found, fit, 4, param
        )
    outside = warpcv.decodeDetections(head + np.float32([99, 0, 99, 0, 0, 0, 0]), fit, param)
    assert (
        warpcv.boxMasksFromBlob(prototypes, head, outside, fit, 4, param).download(0)[0].mask.size
        == 0
    )
    frame = np.zeros((32, 32, 3), np.uint8)
    warpcv.drawMasks(frame, found, masks, warpcv.DrawParams(colors=[(200, 100, 0)]))
    assert_array_equal(frame[4:12, 8:24], np.full((8, 16, 3), (100, 50, 0)))
    assert np.count_nonzero(frame[..., 0]) == 8 * 16


def test_a_plane_is_thresholded():
    plane = np.random.default_rng(1).random((1, 1, 6, 8), np.float32)
    (found,) = warpcv.binaryMapsFromBlob(plane, threshold=0.5)
    assert_array_equal(found, (plane[0, 0] > 0.5) * 255)
