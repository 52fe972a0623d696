import copy
import pickle
import re

import cv2
import numpy as np
import pytest
from binding import warpcv
from numpy.testing import assert_array_equal

RECORDS = [
    warpcv.presets.sam(64),
    warpcv.getBlobTransform((44, 30), warpcv.presets.yolox()),
    warpcv.getAffineWarp((44, 30), (20, 20), warpcv.AffineParams()),
    warpcv.DetectionParams(),
    warpcv.MapParams(),
    warpcv.AffineParams(),
    warpcv.Lighting(0.5, 2, (1, 2, 3)),
    warpcv.Noise.uniform(1, (2, 3, 4)),
]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: type(record).__name__)
def test_parameters_reach_a_data_loaders_processes(record):
    for other in (pickle.loads(pickle.dumps(record)), copy.copy(record)):
        assert other is not record
        for name, value in record.__getstate__().items():
            assert_array_equal(getattr(other, name), value)
            assert f"{name}=" in repr(other)


def test_presets_take_either_channel_order():
    for name in (name for name in dir(warpcv.presets) if not re.search("^_|Head$", name)):
        preset = getattr(warpcv.presets, name)
        assert preset().swapRB == preset(order="BGR").swapRB != preset(order="RGB").swapRB
        assert '"RGB"' in preset.__doc__
        with pytest.raises(ValueError, match="order"):
            preset(order="GBR")


def test_a_matrix_must_have_its_shape():
    warp = warpcv.AffineWarp()
    warp.inverse = [[1, 2, 3], [4, 5, 6]]
    with pytest.raises(cv2.error, match="2x3"):
        warp.inverse = np.eye(3)
    assert warp.inverse.tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("extension", ["yml", "json", "xml"])
def test_a_detectors_settings_are_stored(tmp_path, extension):
    file = str(tmp_path / f"settings.{extension}")
    storage = cv2.FileStorage(file, cv2.FILE_STORAGE_WRITE)
    warpcv.createHoughLinesDetector(1.5, 0.25, 70, True, 99).write(storage, "lines")
    storage.release()
    storage = cv2.FileStorage(file, cv2.FILE_STORAGE_READ)
    lines = warpcv.createHoughLinesDetector(1, 1, 1)
    lines.read(storage.getNode("lines"))
    settings = lines.getRho(), lines.getTheta(), lines.getThreshold(), lines.getMaxLines()
    assert settings == (1.5, 0.25, 70, 99) and lines.getDoSort()
    for node in ("lines", "missing"):
        with pytest.raises(cv2.error, match="does not hold"):
            warpcv.createCannyEdgeDetector(1, 2).read(storage.getNode(node))


def test_fields_are_given_by_name():
    param = warpcv.DetectionParams(classes=3, clip=False)
    assert (param.classes, param.clip, param.maxDetections) == (3, False, 300)
    with pytest.raises(AttributeError, match="klasses"):
        warpcv.DetectionParams(klasses=3)
