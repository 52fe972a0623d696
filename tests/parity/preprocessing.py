"""Compares WarpCV with the real Pillow, torchvision, timm and OpenCV, on photographs and noise."""

import sys

import cv2
import numpy as np
import PIL
import recipes
import torch
import torchvision
from bridge import parse_arguments
from PIL import Image
from recipes import planar

ANTIALIAS = 512
PILLOW_MAJOR = int(PIL.__version__.split(".")[0])
PILLOW_FILTERS = {
    "bilinear": (cv2.INTER_LINEAR, Image.BILINEAR),
    "bicubic": (cv2.INTER_CUBIC, Image.BICUBIC),
}
# In levels. Cubic can differ because the CPU rounds the end of a row in another way.
OPENCV_FILTERS = {
    "nearest": (cv2.INTER_NEAREST, 0),
    "linear": (cv2.INTER_LINEAR, 0),
    "area": (cv2.INTER_AREA, 0),
    "cubic": (cv2.INTER_CUBIC, 1),
}
FLOAT_ROUNDING = 1e-6


def resampling(warpcv, image, size):
    def resized(source, flags, **options):
        return warpcv(source, width=size[0], height=size[1], interpolation=flags, **options)[0]

    for name, (flag, bound) in OPENCV_FILTERS.items():
        expected = cv2.resize(image, size, interpolation=flag)
        yield f"cv2.resize, {name}", bound, resized(image, flag), planar(expected)
    grey = np.ascontiguousarray(image[..., 1])
    floats = image.astype(np.float32) / 255
    for name, (flag, pillow_filter) in PILLOW_FILTERS.items():
        for source in image, grey:
            picture = Image.fromarray(source)
            expected = np.array(picture.resize(size, pillow_filter))
            actual = resized(source, flag | ANTIALIAS, pillow13=int(PILLOW_MAJOR >= 13))
            yield f"Pillow, {name}", 0, actual, planar(expected)
            across = picture.resize((size[0], picture.height), pillow_filter)
            expected = np.array(across.resize(size, pillow_filter))
            actual = resized(source, flag | ANTIALIAS)
            yield f"Pillow across first, {name}", 0, actual, planar(expected)
        expected = torchvision.transforms.functional.resize(
            torch.from_numpy(planar(floats)).double(),
            size[::-1],
            torchvision.transforms.InterpolationMode(name),
            antialias=True,
        )
        actual = resized(floats, flag | ANTIALIAS)
        yield f"torchvision on floats, {name}", FLOAT_ROUNDING, actual, expected.numpy()


def presets(warpcv, image, random):
    for name, recipe in recipes.PRESETS.items():
        bound = 5e-6 if name == "depth-anything" else FLOAT_ROUNDING
        yield f"preset {name}", bound, warpcv(image, preset=name)[0], recipe(image)

    landmarks = recipes.FACE * random.uniform(0.7, 3) + random.normal(40, 5, (5, 2))
    landmarks = landmarks.astype(np.float32)
    face = warpcv(image, preset="arcface", landmarks=landmarks)[0]
    yield "preset arcface", FLOAT_ROUNDING, face, recipes.arcface(image, landmarks)

    rows, cols = (side // 2 * 2 for side in image.shape[:2])
    frame = cv2.cvtColor(image[:rows, :cols], cv2.COLOR_BGR2YUV_I420)
    frame[rows:] = frame[rows:].reshape(2, -1).T.reshape(-1, cols)
    bgr = cv2.cvtColor(frame, cv2.COLOR_YUV2BGR_NV12)
    for name in "yolox", "timm":
        actual = warpcv(frame, preset=name, nv12=1)[0]
        yield f"NV12, preset {name}", FLOAT_ROUNDING, actual, recipes.PRESETS[name](bgr)


def maps(warpcv, image, size):
    plane = image[..., 0].astype(np.float32) / 255
    for align in False, True:
        expected = torch.nn.functional.interpolate(
            torch.from_numpy(plane)[None, None].double(),
            size[::-1],
            mode="bilinear",
            align_corners=align,
        )
        actual = warpcv(plane, width=size[0], height=size[1], align_corners=int(align))
        # Positions are floats, so this grows with the plane's size.
        yield f"mapsFromBlob, align_corners={align}", 3e-4, actual, expected[0, 0].numpy()


def main():
    warpcv, photographs = parse_arguments(__doc__)
    random = np.random.default_rng(1)
    shapes = (1080, 1920), (768, 1366), (667, 1000), (640, 427), (37, 53)
    images = [
        *list(photographs.values())[::3],
        *(random.integers(0, 256, (*shape, 3), np.uint8) for shape in shapes),
    ]

    worst = {}
    for image in images:
        size = tuple(int(side) for side in random.integers(16, 700, 2))
        for checks in (
            resampling(warpcv, image, size),
            presets(warpcv, image, random),
            maps(warpcv, image, size),
        ):
            for name, bound, actual, expected in checks:
                difference = (
                    np.abs(actual - expected).max() if actual.shape == expected.shape else np.inf
                )
                worst[name] = bound, np.maximum(difference, worst.get(name, (0, 0))[1])

    versions = (
        f"Pillow {PIL.__version__}, torchvision {torchvision.__version__}, OpenCV {cv2.__version__}"
    )
    print(f"{len(images)} images; {versions}")
    for name, (bound, difference) in worst.items():
        verdict = "ok" if difference <= bound else "FAILED"
        print(f"{name:38} largest difference {difference:<9.2g} bound {bound:<6g} {verdict}")
    return 0 if all(difference <= bound for bound, difference in worst.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
