import cv2
import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, download
from numpy.testing import assert_array_equal


def head_of(*images, values=5):
    """Each image is a list of anchors: a centre, a size, the scores and anything else."""
    head = np.zeros((len(images), values, 189), np.float32)
    for planes, anchors in zip(head, images, strict=False):
        for index, anchor in enumerate(anchors):
            planes[: len(anchor), index] = anchor
    return Foreign(head)


def boxes_of(detections):
    return [(found.x, found.y, found.width, found.height) for found in detections]


def test_one_image_is_downloaded():
    detections = warpcv.decodeDetections(head_of([], [(6, 4, 4, 2, 0.9)]))
    stream = cv2.cuda.Stream()
    assert boxes_of(detections.download(0)) == []
    for one in (detections.download(1), detections.download(image=1, stream=stream)):
        assert boxes_of(one) == [(4, 3, 4, 2)]
    for every in (detections.download(), detections.download(stream), detections.download(None)):
        assert [boxes_of(one) for one in every] == [[], [(4, 3, 4, 2)]]
    for missing in (-1, 2):
        with pytest.raises(cv2.error, match=f"image is {missing}"):
            detections.download(missing)


def test_the_default_threshold_is_that_of_ultralytics():
    param = warpcv.DetectionParams()
    assert param.nmsThreshold == np.float32(0.7)
    # With the first box, the others have an IoU of 0.6 and 0.8.
    head = head_of([(5, 5, 10, 10, 0.9), (5, 5, 10, 6, 0.8), (5, 5, 8, 10, 0.7)])
    assert [found.anchor for found in warpcv.decodeDetections(head).download(0)] == [0, 1]
    param.nmsThreshold = 0.45
    assert [found.anchor for found in warpcv.decodeDetections(head, None, param).download(0)] == [0]


@pytest.mark.parametrize(
    ("shape", "hint"),
    [((1, 8400, 84), "HEAD_ANCHORS_BY_VALUES"), ((1, 300, 6), "finished detections")],
)
def test_a_head_of_the_wrong_shape_is_refused_by_the_call(shape, hint):
    with pytest.raises(cv2.error, match=hint):
        warpcv.decodeDetections(Foreign(np.zeros(shape, np.float32)))


def test_a_head_with_impossible_scores_is_refused_by_the_download():
    assert warpcv.DETECTIONS_INVALID == -1
    plain = (6, 4, 4, 2, 0.9)
    with_mask_weights = plain + (0,) * 79 + (3,) * 32
    detections = warpcv.decodeDetections(head_of([plain], [with_mask_weights], values=116))
    assert boxes_of(detections.download(0)) == [(4, 3, 4, 2)]
    with pytest.raises(cv2.error, match="segmentation head"):
        detections.download(1)
    with pytest.raises(cv2.error, match="segmentation head"):
        detections.download()


def test_one_plane_has_no_class_map():
    with pytest.raises(cv2.error, match="one plane"):
        warpcv.classMapsFromBlob(Foreign(np.zeros((1, 1, 6, 8), np.float32)))


def test_a_detection_in_the_padding_gives_a_slot_of_padding(image):
    param = warpcv.Image2BlobParams(1, (44, 44), mode=warpcv.DNN_PMODE_LETTERBOX, borderValue=114)
    fit = warpcv.getBlobTransform((44, 30), param)
    boxes = boxes_of(warpcv.decodeDetections(head_of([(20, 3, 8, 4, 0.9)]), fit).download(0))
    assert boxes == [(16, 0, 8, 0)]
    assert_array_equal(download(warpcv.blobFromRegions(image, boxes, param)), 114)


def test_no_detections_give_no_masks():
    param = warpcv.DetectionParams()
    param.classes = 1
    head, prototypes = head_of([], values=6), Foreign(np.ones((1, 1, 6, 8), np.float32))
    fit = warpcv.getBlobTransform((8, 6), warpcv.Image2BlobParams())
    detections = warpcv.decodeDetections(head, fit, param)
    arguments = prototypes, head, detections, 0, len(detections.download(0)), fit, param
    assert warpcv.masksFromBlob(*arguments).shape == (0, 0)
    given = Foreign(np.full((6, 8), 7, np.uint8))
    assert warpcv.masksFromBlob(*arguments, masks=given) is given
    assert_array_equal(download(given), 7)


def test_detections_can_stay_on_the_gpu():
    head = head_of([(50, 50, 2, 2, 0.5)], [(6, 4, 4, 2, 0.75), (20, 20, 8, 8, 0.5)])
    detections = warpcv.decodeDetections(head, param=warpcv.DetectionParams(maxDetections=2))
    boxes = detections.boxes()
    assert detections.counts().download().tolist() == [1, 2]
    assert detections.scores().download().tolist() == [[0.5, 0], [0.75, 0.5]]
    assert detections.classIds().download().tolist() == [[0, -1], [0, 0]]
    assert detections.anchors().download().tolist() == [[0, -1], [0, 1]]
    del detections
    assert boxes.download().tolist() == [[[49, 49, 2, 2], [0] * 4], [[4, 3, 4, 2], [16, 16, 8, 8]]]
    with pytest.raises(cv2.error):
        warpcv.Detections().boxes()
