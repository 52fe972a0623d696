"""Compares WarpCV with the ultralytics package's own prediction, before and after the network.

The networks are untrained, and are adjusted so that their outputs depend on the picture and have
about a hundred objects. WarpCV reads the very tensor that the package's post-processing reads.
"""

import sys

# This comes first, so that on the emulator it does not bind to PyTorch's CUDA runtime.
import warpcv

# isort: split
import cv2
import numpy as np
import torch
from photographs import largest, parse_photographs, report
from ultralytics import RTDETR, YOLO

presets = warpcv.presets
PIXELS = 0.01
NETWORKS = {
    "yolo11n.yaml": warpcv.DetectionParams(),
    "yolov10n.yaml": presets.yoloEndToEndHead(),
    "yolo26n.yaml": presets.yoloEndToEndHead(),
    "yolo11n-pose.yaml": presets.yoloPoseHead(classes=80),
    "yolo26n-pose.yaml": presets.yoloPoseHead(endToEnd=True),
    "yolo11n-obb.yaml": presets.yoloObbHead(80),
    "yolo26n-obb.yaml": presets.yoloObbHead(endToEnd=True),
    "yolo11n-seg.yaml": presets.yoloSegmentHead(),
    "yolo26n-seg.yaml": presets.yoloSegmentHead(endToEnd=True),
    "rtdetr-l.yaml": presets.ultralyticsRtDetrHead(),
}


def untrained(name, image):
    """Fitting the batch statistics to a picture keeps the signal from dying out in the layers."""
    torch.manual_seed(1)
    model = (RTDETR if name.startswith("rtdetr") else YOLO)(name)
    # This selects the head that needs no NMS, in the networks that have one.
    model.overrides["nms"] = False
    model.model.eval()
    for layer in model.model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.training, layer.momentum = True, 1
    # YOLO26 predicts the distances to a box's edges, and only training keeps them positive.
    for branch in getattr(model.model.model[-1], "one2one_cv2", []):
        branch[-1].weight *= 0.2
    model.model(torch.from_numpy(warpcv.blobFromImageWithParams(image, presets.ultralyticsYolo())))
    model.model.eval()
    return model


class Tap:
    """Records what enters and leaves the network in a prediction."""

    def __init__(self, model, image):
        model.predict(image, verbose=False)
        model.predictor.model.register_forward_hook(self.record)

    def record(self, _module, inputs, outputs):
        self.input = inputs[0].numpy().copy()
        first = outputs[0] if isinstance(outputs, list | tuple) else outputs
        self.outputs = [
            tensor.contiguous().numpy().copy()
            for tensor in (first if isinstance(first, list | tuple) else [first])
        ]


def mask_error(tap, found, fit, head, kept, result):
    """The share of wrong pixels, and its limit."""
    cut = warpcv.boxMasksFromBlob(tap.outputs[1], tap.outputs[0], found, fit, 0, head).download(0)
    masks = np.zeros((len(cut), fit.imageHeight, fit.imageWidth), bool)
    for mask, one in zip(masks, cut, strict=True):
        x, y, width, height = one.box
        mask[y : y + height, x : x + width] = one.mask
    expected = np.zeros_like(masks)
    expected[kept] = result.masks.data.numpy()
    # If the padding ends inside a cell, the package interpolates twice, which blurs a little.
    edges = fit.contentX, fit.contentY, fit.contentWidth, fit.contentHeight
    return (masks != expected).sum() / expected.sum(), 0.05 if any(e % 4 for e in edges) else 1e-4


def compare(name, head, image):
    model = untrained(name, image)
    tap = Tap(model, image)
    scores = model.predict(image, conf=0, iou=1, verbose=False)[0]
    scores = (scores.boxes if scores.obb is None else scores.obb).conf
    head.scoreThreshold = float(scores[len(scores) // 2])
    result = model.predict(
        image, conf=head.scoreThreshold, iou=0.7, retina_masks=True, verbose=False
    )[0]

    blob = presets.ultralyticsYolo(stride=32)
    if name.startswith("rtdetr"):
        blob = warpcv.Image2BlobParams(1 / 255, (640, 640), swapRB=True)
    fit = warpcv.getBlobTransform(image.shape[1::-1], blob)
    found = warpcv.decodeDetections(tap.outputs[0], fit, head)
    listed = found.download(0)
    errors = {"input": (largest(warpcv.blobFromImageWithParams(image, blob), tap.input), 1e-6)}
    if result.masks is not None:
        # The package drops the detections whose masks are empty.
        kept = [i for i, one in enumerate(listed) if one.score in result.boxes.conf]
        listed = [listed[index] for index in kept]
        errors["masks"] = mask_error(tap, found, fit, head, kept, result)
    boxes = result.boxes if result.obb is None else result.obb
    labels = [(one.score, one.classId) for one in listed]
    errors["scores"] = largest(labels, np.stack([boxes.conf, boxes.cls], 1)), 0
    if result.obb is not None:
        oriented = found.orientedBoxes().download()[0, : len(listed)]
        # Rounding gives the two axes slightly different scales. The package applies them to a box's
        # width and height whatever its angle is.
        unevenness = abs(fit.toImage[0, 0] / fit.toImage[1, 1] - 1)
        errors["boxes"] = (
            largest(oriented, boxes.xywhr),
            PIXELS + unevenness * oriented[:, 2:4].max(),
        )
    else:
        corners = [(one.x, one.y, one.x + one.width, one.y + one.height) for one in listed]
        errors["boxes"] = largest(corners, boxes.xyxy), PIXELS
    if result.keypoints is not None:
        points = found.keypoints().download()[0, : len(listed)]
        errors["keypoints"] = largest(points, result.keypoints.data), PIXELS
    return len(boxes), errors


@torch.no_grad()
def main():
    photographs = parse_photographs(__doc__)
    chosen = {name: photographs[name] for name in ("messi5.jpg", "building.jpg", "fruits.jpg")}
    chosen["1080p"] = cv2.resize(photographs["home.jpg"], (1920, 1080))
    passed = True
    for name, head in NETWORKS.items():
        for picture, image in chosen.items():
            count, errors = compare(name, head, image)
            passed &= report(f"{name} on {picture}, {count} objects", errors) and count > 0
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
