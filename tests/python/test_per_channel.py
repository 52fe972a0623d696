"""One number stands for every channel, and a sequence has one for each."""

import cv2
import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, download
from numpy.testing import assert_allclose, assert_array_equal

each_attribute = pytest.mark.parametrize(
    ("owner", "name", "default"),
    [
        (warpcv.Image2BlobParams, "scalefactor", 1),
        (warpcv.Image2BlobParams, "mean", 0),
        (warpcv.Image2BlobParams, "borderValue", 0),
        (warpcv.Lighting, "channelGamma", 1),
    ],
)
each_form_of_pair = pytest.mark.parametrize(
    ("first", "second"),
    [(2, 9), (2, (7, 8, 9)), ((1, 2, 3), 9), ((1, 2, 3), (7, 8, 9))],
)


def interleaved(blob):
    return download(blob)[0].transpose(1, 2, 0)


@each_attribute
def test_an_attribute_takes_a_number_and_reads_as_four(owner, name, default):
    param = owner()
    assert getattr(param, name) == (default,) * 4
    for number in (3, 0.5, np.uint8(114), np.float32(0.25)):
        setattr(param, name, number)
        assert getattr(param, name) == (float(number),) * 4


@each_attribute
def test_a_sequence_sets_as_many_channels_as_it_has(owner, name, default):
    for sequence in ((2, 3, 4), [2, 3, 4], np.array([2.0, 3, 4])):
        param = owner()
        setattr(param, name, sequence)
        assert getattr(param, name) == (2, 3, 4, default)


@each_attribute
def test_a_refused_value_changes_nothing(owner, name, default):
    param = owner()
    for wrong in ("114", (2, 3, 4, 5, 6), (2, "3"), np.array(7.0), object()):
        with pytest.raises(TypeError):
            setattr(param, name, wrong)
        assert getattr(param, name) == (default,) * 4


def test_constructors_take_numbers_and_sequences():
    param = warpcv.Image2BlobParams(0.5, mean=3, borderValue=114)
    assert (param.scalefactor, param.mean, param.borderValue) == ((0.5,) * 4, (3,) * 4, (114,) * 4)
    param = warpcv.Image2BlobParams((1, 2, 3), mean=(4, 5, 6), borderValue=(114, 0, 0))
    assert (param.scalefactor, param.mean) == ((1, 2, 3, 0), (4, 5, 6, 0))
    assert param.borderValue == (114, 0, 0, 0)
    assert warpcv.Lighting(channelGamma=2).channelGamma == (2,) * 4
    assert warpcv.Lighting(channelGamma=(2, 3, 4)).channelGamma == (2, 3, 4, 1)


def test_one_number_normalises_every_channel(pixels, image):
    assigned, trained = warpcv.Image2BlobParams(), warpcv.Image2BlobParams()
    assigned.scalefactor, assigned.mean = 0.5, 3
    trained.setMeanStd(1.5, 1, range=2)
    for blob in (
        warpcv.blobFromImageWithParams(image, assigned),
        warpcv.blobFromImageWithParams(image, trained),
        warpcv.blobFromImage(image, 0.5, mean=3),
    ):
        assert_array_equal(interleaved(blob), (pixels - 3.0) * 0.5)


@pytest.mark.parametrize(("border", "colour"), [(114, (114,) * 3), ((114, 0, 0), (114, 0, 0))])
def test_the_colour_of_the_padding(image, border, colour):
    param = warpcv.Image2BlobParams(1, (44, 44), mode=warpcv.DNN_PMODE_LETTERBOX)
    param.borderValue = border
    assert tuple(interleaved(warpcv.blobFromImageWithParams(image, param))[0, 0]) == colour


@each_form_of_pair
def test_gaussian_noise(first, second):
    noise = warpcv.Noise.gaussian(first, second)
    values = download(warpcv.fillRandom(Foreign(np.zeros((200, 200, 3), np.float32)), noise, 1))
    assert_allclose(values.mean(axis=(0, 1), dtype=float), first, atol=0.2)
    assert_allclose(values.std(axis=(0, 1), dtype=float), second, atol=0.2)


@each_form_of_pair
def test_uniform_noise(first, second):
    noise = warpcv.Noise.uniform(first, second)
    values = download(warpcv.fillRandom(Foreign(np.zeros((50, 50, 3), np.float32)), noise, 1))
    assert_allclose(values.min(axis=(0, 1)), first, atol=0.05)
    assert_allclose(values.max(axis=(0, 1)), second, atol=0.05)


@each_form_of_pair
def test_the_range_of_lighting(pixels, first, second):
    black, span = np.float32(first), np.float32(second) - np.float32(first)
    unit = pixels / np.float32(255)
    values = cv2.cuda.GpuMat(black + unit * span)
    lit = warpcv.adjustLighting(values, warpcv.Lighting(channelGamma=2), (first, second))
    assert_allclose(lit.download(), black + unit**2 * span, atol=1e-5)
