"""The report's part on YUV sources, filters, regions and a network's outputs."""

from results import Case
from tables import floor_table, floor_verdict, verdict

TITLES = {
    "nv12_letterbox_1": "NV12 to 640x640 fp16, letterboxed",
    "nv12_letterbox_32": "32 of the same",
    "nv12_stretch_32": "32 of the same, stretched",
    "pillow_bilinear_1": "Antialiased bilinear to 224x224",
    "pillow_bilinear_64": "64 of the same",
    "pillow_bicubic_64": "64 of the same, bicubic",
    "pillow_crop_64": "64 with torchvision's preset",
    "pillow_nv12_32": "32 antialiased bilinear, from NV12",
    "area_1": "Area to 640x640",
    "cubic_1": "Cubic to 924x518",
    "boxes_bgr_64": "64 boxes in device memory to 128x256",
    "boxes_nv12_64": "The same from NV12",
    "faces_64": "64 affine regions to 112x112",
    "nms_200": "Decoding and NMS of 84x8400, 200 candidates",
    "nms_1000": "1,000 candidates",
    "nms_1000_rows_fp16": "1,000 candidates, 8400x84 fp16",
    "nms_8400": "Every anchor a candidate",
    "nms_200_batch_32": "32 heads, 200 candidates each",
    "image": "An 8UC3 image from its blob",
    "class_map": "A class map from 21x160x160",
    "depth_map": "A depth map from 924x518",
    "masks": "20 masks from 32x160x160",
}
FLOOR_TARGETS = {"nv12_letterbox_32": 1.5, "pillow_bilinear_64": 2, "pillow_bicubic_64": 2}
NMS_TARGET_US = 30
FAMILIES = ("inputs", "outputs")


def target_of(case: Case) -> str:
    if case.workload in FLOOR_TARGETS:
        return floor_verdict(case, FLOOR_TARGETS[case.workload])
    if case.workload.startswith("nms") and "batch" not in case.workload:
        return f"{NMS_TARGET_US} µs: {verdict(case.times['warpcv'].gpu < NMS_TARGET_US)}"
    return ""


def inference_table(variants: dict[str, list[Case]]) -> str:
    cases = {case.workload: case for family in FAMILIES for case in variants[family]}
    rows = [(title, cases[name], target_of(cases[name])) for name, title in TITLES.items()]
    return floor_table("Workload", rows)
