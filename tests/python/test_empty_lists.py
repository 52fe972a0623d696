"""A frame may have no detections, so a list of images or regions may be empty."""

import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, download
from numpy.testing import assert_array_equal

PARAM = warpcv.Image2BlobParams(1, (8, 6))
BLOB_CALLS = {
    "images": lambda _, blob: warpcv.blobFromImages([], blob=blob),
    "images with parameters": lambda _, blob: warpcv.blobFromImagesWithParams([], PARAM, blob),
    "yuv": lambda _, blob: warpcv.blobFromYuv([], warpcv.PIXEL_NV12, PARAM, blob=blob),
    "warps": lambda _, blob: warpcv.blobFromWarps([], [], PARAM, blob),
    "regions": lambda image, blob: warpcv.blobFromRegions(image, [], PARAM, blob),
    "boxes": lambda image, blob: warpcv.blobFromRegions(image, np.empty((0, 4)), PARAM, blob),
    "matrices": lambda image, blob: warpcv.blobFromRegions(image, np.empty((0, 2, 3)), PARAM, blob),
}
each_blob_call = pytest.mark.parametrize("call", BLOB_CALLS.values(), ids=BLOB_CALLS)


def blob_of_sevens(slots):
    return Foreign(np.full((slots, 3, 6, 8), 7, np.float32))


@each_blob_call
@pytest.mark.parametrize("slots", [0, 2])
def test_a_given_blob_is_returned_unwritten(image, call, slots):
    whole = blob_of_sevens(2)
    part = whole.first_slots(slots)
    assert call(image, part) is part
    assert_array_equal(download(whole), 7)


@each_blob_call
def test_a_new_blob_is_empty(image, call):
    blob = call(image, None)
    assert blob.shape == (0,)
    with pytest.raises(BufferError, match="empty"):
        blob.__dlpack__()


def test_a_blob_with_no_slots_fits_no_region(image):
    with pytest.raises(warpcv.error, match="does not fit"):
        warpcv.blobFromRegions(image, [(3, 2, 8, 6)], PARAM, blob_of_sevens(2).first_slots(0))


def test_batch_calls_give_an_empty_list():
    noise = warpcv.Noise.gaussian(0, 1)
    assert warpcv.gaussianBlur([], 1) == []
    assert warpcv.gaussianBlur([], []) == []
    assert warpcv.adjustLighting([], warpcv.Lighting(), (0, 1)) == []
    assert warpcv.addNoise([], noise, 1) == []
    assert warpcv.fillRandom([], noise, 1) == []
    assert warpcv.planarToGray([]) == []
    assert warpcv.JpegDecoder().decodeBatch([]) == ([], [])
