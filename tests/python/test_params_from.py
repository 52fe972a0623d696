"""paramsFrom on timm's configurations, which are plain dictionaries and need no other library."""

import numpy as np
import pytest
from binding import warpcv

CONFIG = {
    "input_size": (3, 16, 16),
    "interpolation": "bicubic",
    "mean": (0.485, 0.456, 0.406),
    "std": (0.229, 0.224, 0.225),
    "crop_pct": 0.9,
}


def blob_of(pixels, param):
    return np.asarray(warpcv.blobFromImageWithParams(pixels, param))[0]


def test_a_configuration_gives_the_presets_blob(pixels):
    param = warpcv.paramsFrom(CONFIG)
    preset = warpcv.presets.timm(16, 0.9)
    preset.pillow13PassOrder = param.pillow13PassOrder
    np.testing.assert_allclose(blob_of(pixels, param), blob_of(pixels, preset), atol=1e-6)


def test_the_order_is_that_of_the_images(pixels):
    rgb = np.ascontiguousarray(pixels[..., ::-1])
    np.testing.assert_array_equal(
        blob_of(rgb, warpcv.paramsFrom(CONFIG, order="RGB")),
        blob_of(pixels, warpcv.paramsFrom(CONFIG)),
    )


def test_a_mean_of_the_first_channel_leaves_the_others_alone(pixels):
    squash = {"input_size": (3, 30, 44), "crop_mode": "squash", "crop_pct": 1}
    param = warpcv.paramsFrom(CONFIG | squash | {"mean": (0.5, 0, 0), "std": 1}, order="RGB")
    expected = (pixels / 255 - (0.5, 0, 0)).transpose(2, 0, 1)
    np.testing.assert_allclose(blob_of(pixels, param), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"crop_mode": "border"}, "border"),
        ({"crop_mode": "squash"}, "already 17x17"),
        ({"crop_pct": 1.15}, "shorter side is 13"),
        ({"crop_pct": -1}, "resize to -16"),
        ({"crop_border_pixels": 8}, "crop_border_pixels"),
        ({"input_size": (1, 16, 16)}, "input_size"),
        ({"input_size": (3, 16, 24)}, "input_size"),
        ({"interpolation": "lanczos"}, "lanczos"),
        ({"mean": None}, "without mean"),
        ({"mean": (0.5, 0.5)}, "mean="),
        ({"std": (1, 0, 1)}, "std="),
    ],
)
def test_what_cannot_be_matched_is_named(change, named):
    with pytest.raises(ValueError, match=named):
        warpcv.paramsFrom(CONFIG | change)


def test_bad_arguments():
    with pytest.raises(TypeError, match="not str"):
        warpcv.paramsFrom("resnet50")
    with pytest.raises(ValueError, match="order"):
        warpcv.paramsFrom(CONFIG, order="rgb")
