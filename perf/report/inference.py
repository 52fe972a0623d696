"""The report's part on YUV sources, interpolation, regions and a network's outputs."""

from results import Case
from tables import floor_table

INPUT_TITLES = {
    "nv12_letterbox_1": "1 NV12 frame, letterboxed to 640x640 fp16",
    "nv12_letterbox_32": "32 NV12 frames, letterboxed to 640x640 fp16",
    "nv12_stretch_32": "32 NV12 frames, stretched to 640x640 fp16",
    "pillow_bilinear_1": "1 frame to 224x224, antialiased bilinear",
    "pillow_bilinear_64": "64 frames to 224x224, antialiased bilinear",
    "pillow_bicubic_64": "64 frames to 224x224, antialiased bicubic",
    "pillow_crop_64": "64 frames with the torchvision preset",
    "pillow_nv12_32": "32 NV12 frames to 224x224, antialiased bilinear",
    "sam_nv12_4k": "1 NV12 frame of 3840x2160 with the SAM preset",
    "pillow_thumbnail_4k": "1 frame of 3840x2160 to 32x32, antialiased bicubic",
    "area_1": "1 frame to 640x640, `INTER_AREA`",
    "cubic_1": "1 frame to 924x518, `INTER_CUBIC`",
    "boxes_bgr_64": "64 boxes listed in device memory, from a BGR frame to 128x256",
    "boxes_nv12_64": "64 boxes listed in device memory, from an NV12 frame to 128x256",
    "faces_64": "64 affine regions to 112x112",
    "packed_crops_80": "80 detections of 16 NV12 frames, packed as 224x224 fp16",
    "cameras_bgr_4": "4 frames, letterboxed to 640x640 fp16",
    "cameras_bgr_4_lens": "The same, undistorted by maps of 640x360",
    "cameras_bgr_4_full_lens": "The same, undistorted by maps of 1920x1080",
    "cameras_nv12_4": "4 NV12 frames, letterboxed to 640x640 fp16",
    "cameras_nv12_4_lens": "The same NV12 frames, undistorted by maps of 640x360",
    "qwen_patches": "Qwen-VL's patches from a blob of 1316x728",
}
OUTPUT_TITLES = {
    "nms_200": "Decoding and NMS of an 84x8400 head, 200 candidates",
    "nms_1000": "Decoding and NMS of an 84x8400 head, 1,000 candidates",
    "nms_1000_rows_fp16": "Decoding and NMS of an 8400x84 fp16 head, 1,000 candidates",
    "nms_8400": "Decoding and NMS of an 84x8400 head, 8,400 candidates",
    "nms_200_batch_32": "Decoding and NMS of 32 heads, 200 candidates each",
    "pose": "Decoding and NMS of a 56x8400 pose head, 200 candidates",
    "oriented": "Decoding and NMS of a 20x8400 oriented head, 200 candidates",
    "oriented_1000": "Decoding and NMS of a 20x8400 oriented head, 1,000 candidates",
    "finished_list": "Decoding a finished list of 300 boxes",
    "nms_list": "NMS of a list of 1,000 boxes",
    "merge": "Merging 300 detections",
    "heat_maps": "Keypoints from 32x17 heat maps of 48x64",
    "heat_maps_dark": "The same with ViTPose's refinement",
    "image": "An 8UC3 image from its blob",
    "class_map": "A class map from 21x160x160 scores",
    "depth_map": "A depth map from a 924x518 output",
    "masks": "20 masks from 32x160x160 prototypes",
    "box_masks": "The same 20 masks, cut to their boxes",
    "binary_map": "A thresholded map from a 640x640 output",
}
ANNOTATION_TITLES = {
    **{
        f"{name}_{frame.lower()}": f"{action} 20 boxes on {frame}"
        for name, action in (
            ("outline", "Outlining"),
            ("label", "Labelling"),
            ("blur", "Blurring"),
            ("pixelate", "Pixelating"),
        )
        for frame in ("BGR", "NV12")
    },
    "from_nv12": "NV12 to BGR in BT.709",
    "to_nv12": "BGR to NV12 in BT.709",
}
FAMILIES = {"inputs": INPUT_TITLES, "outputs": OUTPUT_TITLES, "annotations": ANNOTATION_TITLES}


def inference_fields(variants: dict[str, list[Case]]) -> dict[str, str]:
    return {
        f"{family}_table": floor_table(titles, variants[family])
        for family, titles in FAMILIES.items()
    }
