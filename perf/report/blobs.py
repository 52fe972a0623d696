"""The report's part on the blob calls, and on the chain of six calls that one of them replaces."""

from statistics import geometric_mean

from results import Case, mean_speed_up
from tables import OVER_FLOOR, beside_cv_cuda, beside_floor, table

COMPARED = ("fp32", "fp16", "letterbox")
FORMATS = {
    "nhwc": "NHWC output",
    "bf16": "bf16 output",
    "int8": "int8 output",
    "uint8_nhwc": "uint8 NHWC output",
    "nearest": "`INTER_NEAREST`",
    "odd_width": "Output 641 pixels wide",
    "odd_step": "Input 1921 pixels wide, with no row padding",
    "from_8uc1": "8UC1 input",
    "from_8uc4": "8UC4 input, alpha dropped",
    "from_16uc3": "16UC3 input",
    "from_32fc3": "32FC3 input",
}


def comparison_table(cases: list[Case]) -> str:
    rows = [[case.title, *beside_cv_cuda(case), *beside_floor(case)] for case in cases]
    return table(["Workload", "WarpCV", "cv::cuda", "Speed-up", "Floor", OVER_FLOOR], rows)


def chain_speed_up(case: Case) -> float:
    return case.times["stock"].gpu / case.times["swapped"].gpu


def chain_table(cases: list[Case]) -> str:
    rows = [
        [
            case.title,
            *(f"{case.times[subject].gpu:.1f}" for subject in ("swapped", "stock")),
            f"{chain_speed_up(case):.2f}",
        ]
        for case in cases
    ]
    return table(["Workload", "Six WarpCV calls", "Six cv::cuda calls", "Speed-up"], rows)


def wall_table(cases: list[Case]) -> str:
    rows = [
        [
            case.title,
            *(f"{case.times[subject].wall:.1f}" for subject in ("warpcv", "stock", "floor")),
            f"{case.times['warpcv'].empty_launch:.1f}",
        ]
        for case in cases
    ]
    return table(["Workload", "WarpCV", "cv::cuda", "Floor", "Empty kernel"], rows)


def formats_table(variants: dict[str, list[Case]]) -> str:
    rows = []
    for variant, title in FORMATS.items():
        row = [title]
        for case in variants[variant]:
            row += [f"{case.times['warpcv'].gpu:.1f}", f"{case.over_floor:.2f}"]
        rows.append(row)
    return table(["Change", "1 frame", OVER_FLOOR, "32 frames", OVER_FLOOR], rows)


def blob_fields(variants: dict[str, list[Case]]) -> dict[str, str]:
    fp32 = variants["fp32"]
    fields = {
        "fp32_smallest_speed_up": f"{min(case.speed_up for case in fp32):.1f}",
        "fp32_largest_speed_up": f"{max(case.speed_up for case in fp32):.1f}",
        "chain_speed_up": f"{geometric_mean(map(chain_speed_up, fp32)):.2f}",
        "chain_table": chain_table(fp32),
        "wall_table": wall_table(fp32),
        "formats_table": formats_table(variants),
    }
    for variant in COMPARED:
        fields[f"{variant}_table"] = comparison_table(variants[variant])
        fields[f"{variant}_speed_up"] = f"{mean_speed_up(variants[variant]):.1f}"
    return fields
