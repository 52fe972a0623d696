"""Each model's pre-processing, in the libraries that it was trained with. BGR in, CHW out."""

from __future__ import annotations

import math

import cv2
import numpy as np
import timm.data
from PIL import Image
from skimage.transform import estimate_transform
from torchvision import transforms

IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
CLIP = timm.data.OPENAI_CLIP_MEAN, timm.data.OPENAI_CLIP_STD
BILINEAR = transforms.InterpolationMode.BILINEAR
BICUBIC = transforms.InterpolationMode.BICUBIC
FACE = np.array(
    [
        [38.2946, 51.6963],
        [73.5318, 51.5014],
        [56.0252, 71.7366],
        [41.5493, 92.3655],
        [70.7299, 92.2041],
    ]
)


def to_pillow(bgr: np.ndarray) -> Image.Image:
    return Image.fromarray(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))


def planar(image: np.ndarray) -> np.ndarray:
    return np.atleast_3d(image).transpose(2, 0, 1)


def ultralytics(bgr, stride=None):
    rows, cols = bgr.shape[:2]
    ratio = min(640 / cols, 640 / rows)
    size = round(cols * ratio), round(rows * ratio)
    across, down = ((640 - side) % (stride or 640) for side in size)
    margins = (down // 2, down - down // 2), (across // 2, across - across // 2), (0, 0)
    return planar(np.pad(cv2.resize(bgr, size), margins, constant_values=114)[..., ::-1]) / 255


def yolox(bgr):
    rows, cols = bgr.shape[:2]
    ratio = min(640 / cols, 640 / rows)
    width, height = int(cols * ratio), int(rows * ratio)
    margins = (0, 640 - height), (0, 640 - width), (0, 0)
    return planar(np.pad(cv2.resize(bgr, (width, height)), margins, constant_values=114))


def resize_and_crop(short_side, interpolation, statistics):
    steps = transforms.Compose(
        [
            transforms.Resize(short_side, interpolation),
            transforms.CenterCrop(224),
            transforms.ToTensor(),
            transforms.Normalize(*statistics),
        ]
    )
    return lambda bgr: steps(to_pillow(bgr)).numpy()


def timm_evaluation(bgr):
    steps = timm.data.create_transform(224, crop_pct=0.95, interpolation="bicubic")
    return steps(to_pillow(bgr)).numpy()


def sam(bgr):
    scale = 1024 / max(bgr.shape[:2])
    height, width = (int(side * scale + 0.5) for side in bgr.shape[:2])
    resized = np.array(transforms.functional.resize(to_pillow(bgr), [height, width]))
    normalised = (resized - (123.675, 116.28, 103.53)) / (58.395, 57.12, 57.375)
    return planar(np.pad(normalised, ((0, 1024 - height), (0, 1024 - width), (0, 0))))


def depth_anything(bgr):
    rows, cols = bgr.shape[:2]
    scale = max(518 / cols, 518 / rows)

    def side(length):
        nearest = 14 * round(scale * length / 14)
        return nearest if nearest >= 518 else 14 * math.ceil(scale * length / 14)

    size = side(cols), side(rows)
    resized = cv2.resize(bgr[..., ::-1] / 255, size, interpolation=cv2.INTER_CUBIC)
    return planar((resized - IMAGENET[0]) / IMAGENET[1])


def arcface(bgr, landmarks):
    matrix = estimate_transform("similarity", landmarks.astype(float), FACE).params[:2]
    face = cv2.warpAffine(bgr, matrix, (112, 112))
    return cv2.dnn.blobFromImage(face, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)[0]


PRESETS = {
    "ultralytics": ultralytics,
    "ultralytics-auto": lambda bgr: ultralytics(bgr, 32),
    "yolox": yolox,
    "torchvision": resize_and_crop(256, BILINEAR, IMAGENET),
    "timm": timm_evaluation,
    "clip": resize_and_crop(224, BICUBIC, CLIP),
    "dinov2": resize_and_crop(256, BICUBIC, IMAGENET),
    "sam": sam,
    "depth-anything": depth_anything,
}
