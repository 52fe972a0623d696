"""Compares WarpCV's presets with transformers' processors, and runs a pretrained DETR on both."""

import sys
from types import SimpleNamespace

# This comes first, so that on the emulator it does not bind to PyTorch's CUDA runtime.
import warpcv

# isort: split
import numpy as np
import torch
import transformers
from photographs import largest, parse_photographs, report
from PIL import Image

presets = warpcv.presets
DETR = "facebook/detr-resnet-50"
# In levels of an 8-bit image. PyTorch's resize gives its weights fewer bits than Pillow's does.
OF_PILLOW = 0.001
OF_TORCH = 2.001
PIXELS = 0.01


def to_pillow(bgr):
    return Image.fromarray(bgr[..., ::-1])


def check_inputs(images):
    rounded_sam2 = presets.sam2()
    rounded_sam2.roundResized = True
    passed = True
    for name, param, limit in (
        ("SiglipImageProcessorPil", presets.siglip(), OF_PILLOW),
        ("Sam2ImageProcessor", rounded_sam2, OF_TORCH),
        ("Qwen2VLImageProcessorPil", presets.qwenVl(), OF_PILLOW),
        ("Qwen2VLImageProcessor", presets.qwenVl(), OF_TORCH),
        ("DetrImageProcessorPil", presets.detr(), OF_PILLOW),
        ("RTDetrImageProcessorPil", presets.rtDetr(), OF_PILLOW),
    ):
        processor = getattr(transformers, name)()
        read = warpcv.paramsFrom(processor)
        param.pillow13PassOrder = read.pillow13PassOrder
        errors = {}
        for source, how in ("preset", param), ("paramsFrom", read):
            worst = 0
            for image in images:
                blob = warpcv.blobFromImageWithParams(image, how)
                blob = warpcv.patchesFromBlob(blob) if name.startswith("Qwen") else blob
                expected = processor(to_pillow(image), return_tensors="pt").pixel_values
                worst = max(worst, largest(blob, expected) / max(how.scalefactor[:3]))
            errors[source] = worst, limit
        passed &= report(f"{name}, in levels", errors)
    return passed


def detection_errors(found, expected):
    order = expected["scores"].argsort(descending=True, stable=True)
    corners = [(one.x, one.y, one.x + one.width, one.y + one.height) for one in found]
    return {
        "classes": (largest([one.classId for one in found], expected["labels"][order]), 0),
        "scores": (largest([one.score for one in found], expected["scores"][order]), 1e-4),
        "boxes": (largest(np.reshape(corners, (-1, 4)), expected["boxes"][order]), PIXELS),
    }


def check_rt_detr_head():
    torch.manual_seed(1)
    outputs = SimpleNamespace(logits=torch.randn(1, 300, 80) - 3, pred_boxes=torch.rand(1, 300, 4))
    processor = transformers.RTDetrImageProcessor()
    (expected,) = processor.post_process_object_detection(outputs, target_sizes=[(480, 854)])
    fit = warpcv.getBlobTransform((854, 480), presets.rtDetr())
    found = warpcv.decodeDetections(
        outputs.pred_boxes.numpy(), outputs.logits.numpy(), fit, presets.rtDetrHead()
    ).download(0)
    return report(f"RT-DETR's head, {len(found)} objects", detection_errors(found, expected))


def check_detr(photographs):
    """Each side runs the network on its own input."""
    processor = transformers.DetrImageProcessorPil.from_pretrained(DETR)
    model = transformers.DetrForObjectDetection.from_pretrained(DETR).eval()
    agreeing = 0
    for name, image in photographs.items():
        own = model(**processor(to_pillow(image), return_tensors="pt"))
        (expected,) = processor.post_process_object_detection(own, target_sizes=[image.shape[:2]])
        outputs = model(torch.from_numpy(warpcv.blobFromImageWithParams(image, presets.detr())))
        fit = warpcv.getBlobTransform(image.shape[1::-1], presets.detr())
        found = warpcv.decodeDetections(
            outputs.pred_boxes.numpy(), outputs.logits.numpy(), fit, presets.detrHead()
        ).download(0)
        agreeing += report(f"{name}, {len(found)} objects", detection_errors(found, expected))
    print(f"{DETR}: the same detections on {agreeing} of {len(photographs)} photographs")
    return agreeing == len(photographs)


@torch.no_grad()
def main():
    photographs = parse_photographs(__doc__)
    results = (
        check_inputs(list(photographs.values())[:3]),
        check_rt_detr_head(),
        check_detr(dict(list(photographs.items())[:20])),
    )
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
