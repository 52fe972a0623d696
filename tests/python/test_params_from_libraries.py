"""paramsFrom against the real torchvision, timm and transformers, on photographs and noise."""

import os
from pathlib import Path

import cv2
import numpy as np
import pytest
from binding import warpcv

torch = pytest.importorskip("torch")
timm = pytest.importorskip("timm")
torchvision = pytest.importorskip("torchvision")
transformers = pytest.importorskip("transformers")
Image = pytest.importorskip("PIL.Image")
v1 = torchvision.transforms
v2 = pytest.importorskip("torchvision.transforms.v2")

BICUBIC = v1.InterpolationMode.BICUBIC
STATISTICS = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
# In levels of an 8-bit image. PyTorch computes a float tensor's weights in float, and gives those
# of an 8-bit tensor fewer bits than Pillow does.
OF_PILLOW = 0.001
OF_FLOATS = 0.05
OF_BYTES = 2.001


@pytest.fixture(scope="module")
def images():
    data = Path(os.environ["WARPCV_OPENCV_SOURCE"], "opencv", "samples", "data")
    photographs = [cv2.imread(str(data / name)) for name in ("messi5.jpg", "home.jpg")]
    random = np.random.default_rng(1)
    shapes = (503, 131, 3), (37, 54, 3)
    return [*photographs, *(random.integers(0, 256, shape, np.uint8) for shape in shapes)]


def assert_matches(source, reference, images, levels):
    param = warpcv.paramsFrom(source)
    level = np.array(param.scalefactor[:3])[:, None, None]
    for bgr in images:
        expected = np.asarray(reference(Image.fromarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))))
        actual = np.asarray(warpcv.blobFromImageWithParams(bgr, param))[0]
        assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
        assert np.abs((actual.astype(float) - expected) / level).max() <= levels


TO_FLOAT = v2.ToDtype(torch.float32, scale=True)


@pytest.mark.parametrize(
    ("steps", "levels"),
    [
        ([v1.Resize(73), v1.CenterCrop(64), v1.ToTensor(), v1.Normalize(*STATISTICS)], OF_PILLOW),
        ([v1.Resize((48, 80), BICUBIC), v1.ToTensor(), v1.Normalize([0.5], [0.5])], OF_PILLOW),
        ([v1.Resize([70], antialias=False), v1.ToTensor(), v1.CenterCrop((33, 64))], OF_PILLOW),
        ([v1.ToTensor(), v1.Normalize(*STATISTICS), v1.Normalize(0.25, 2)], OF_PILLOW),
        ([v1.Resize((40, 40)), v1.PILToTensor()], OF_PILLOW),
        ([v1.Resize((40, 40)), v1.PILToTensor(), v1.ConvertImageDtype(torch.float32)], OF_PILLOW),
        ([v2.RGB(), v2.Resize(64), v2.CenterCrop(61), v2.ToImage(), TO_FLOAT], OF_PILLOW),
        ([v2.Resize((40, 40)), v2.ToImage(), v2.ToDtype(torch.float32)], OF_PILLOW),
        ([torchvision.models.ResNet50_Weights.IMAGENET1K_V2.transforms()], OF_PILLOW),
        ([v1.ToTensor(), v1.Normalize(*STATISTICS), v1.Resize((48, 80), BICUBIC)], OF_FLOATS),
        ([v1.ToTensor(), torch.nn.Sequential(v1.Resize(64), v1.CenterCrop(64))], OF_FLOATS),
        ([v1.ToTensor(), v1.Resize((48, 80), antialias=False)], OF_FLOATS),
        ([v1.ToTensor(), v1.Resize((48, 80), BICUBIC, antialias=False)], OF_FLOATS),
        ([v2.ToImage(), v2.Resize(64, BICUBIC), v2.CenterCrop(64), TO_FLOAT], OF_BYTES),
    ],
)
def test_torchvision(steps, levels, images):
    transform = v1.Compose(steps)
    assert_matches(transform, transform, images, levels)


@pytest.mark.parametrize("model", ["resnet50", "vit_base_patch16_224", "vit_base_patch16_clip_384"])
def test_timm(model, images):
    pretrained = timm.get_pretrained_cfg(model).to_dict()
    config = timm.data.resolve_data_config(pretrained_cfg=pretrained)
    transform = timm.data.create_transform(**config)
    for source in pretrained, config, transform:
        assert_matches(source, transform, images[1:3], OF_PILLOW)


@pytest.mark.parametrize(("backend", "levels"), [("Pil", OF_PILLOW), ("", OF_BYTES)])
@pytest.mark.parametrize("model", ["CLIP", "Siglip", "ViT", "Bit", "Blip", "MobileNetV1"])
def test_transformers(model, backend, levels, images):
    processor = getattr(transformers, f"{model}ImageProcessor{backend}")()
    assert_matches(processor, lambda image: processor(image).pixel_values[0], images, levels)


@pytest.mark.parametrize(
    ("name", "size", "levels"),
    [
        ("DetrImageProcessorPil", {"shortest_edge": 80, "longest_edge": 133}, OF_PILLOW),
        ("DetrImageProcessor", {"shortest_edge": 80, "longest_edge": 133}, OF_BYTES),
        ("RTDetrImageProcessorPil", {"height": 64, "width": 96}, OF_PILLOW),
        ("RTDetrImageProcessor", {"height": 64, "width": 96}, OF_BYTES),
        ("Sam2ImageProcessor", {"height": 96, "width": 96}, OF_BYTES),
    ],
)
def test_transformers_with_steps_of_their_own(name, size, levels, images):
    processor = getattr(transformers, name)(size=size)
    assert_matches(processor, lambda image: processor(image).pixel_values[0], images, levels)


def test_qwen(images):
    processor = transformers.Qwen2VLImageProcessorPil(max_pixels=40000)
    for bgr in images:
        expected = processor(Image.fromarray(bgr[..., ::-1])).pixel_values
        blob = warpcv.blobFromImageWithParams(bgr, warpcv.paramsFrom(processor))
        np.testing.assert_allclose(warpcv.patchesFromBlob(blob), expected, atol=1e-5)


class Resize(v1.Resize):
    pass


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (v1.Compose([v1.Resize((8, 8)), v1.RandomHorizontalFlip()]), "RandomHorizontalFlip"),
        (v1.Compose([np.flipud]), "flipud"),
        (Resize((8, 8)), "step Resize"),
        (v1.Resize(8), "no centre crop"),
        (v1.Resize(8, max_size=9), "max_size"),
        (v1.Resize((8, 8), v1.InterpolationMode.NEAREST), "(?i)nearest"),
        (v1.CenterCrop(8), "no resize"),
        (v1.Compose([v1.Resize((8, 8)), v1.Resize((4, 4))]), "second resize"),
        (v1.Compose([v2.ToImage(), v2.Resize((8, 8), antialias=False)]), "antialias"),
        (v1.Compose([v2.ToImage(), v2.ToDtype(torch.uint16)]), "uint16"),
        (transformers.ConvNextImageProcessor(), "ConvNextImageProcessor, which has its own"),
        (transformers.DetrImageProcessor(pad_size={"height": 8, "width": 8}), "do_pad"),
        (transformers.DeiTImageProcessor(), "already 256x256"),
        (transformers.ViTImageProcessor(do_pad=True), "do_pad"),
        (transformers.ViTImageProcessor(size={"shortest_edge": 8, "longest_edge": 9}), "longest"),
    ],
)
def test_what_cannot_be_matched_is_named(source, named):
    with pytest.raises(ValueError, match=named):
        warpcv.paramsFrom(source)
