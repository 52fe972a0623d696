"""Writes performance.md and its chart from the JSON output of warpcv_perf."""

import argparse
from pathlib import Path
from statistics import geometric_mean
from string import Template

import conditions
import inference
import training
from chart import draw_chart
from mirror import DETECTORS, FAMILIES, mirror_tables
from results import Case, read_results
from tables import table, verdict

FLOOR_TARGETS = {
    "1_640x480_224x224": 1.1,
    "1_1920x1080_640x640": 1.1,
    "1_3840x2160_640x640": 1.1,
    "1_1920x1080_1024x1024": 1.1,
    "1_1920x1080_4096x4096": 1.25,
    "32_1920x1080_640x640": 1.0,
    "64_500x375_224x224": 1.1,
    "64_crops_128x256": 1.3,
}
SPEED_UP_TARGET = 10
WALL_TARGET_US = 1

FORMATS = {
    "nhwc": "NHWC",
    "bf16": "bf16",
    "int8": "int8",
    "uint8_nhwc": "uint8 NHWC",
    "nearest": "Nearest",
    "odd_width": "641 wide",
    "odd_step": "From packed rows, 1921 wide",
    "from_8uc1": "From 8UC1",
    "from_8uc4": "From 8UC4, alpha dropped",
    "from_16uc3": "From 16UC3",
    "from_32fc3": "From 32FC3",
}


def against_stock(cases: list[Case], with_targets: bool = False) -> str:
    headings = ["Workload", "WarpCV", "Stock", "Speed-up", "Floor", "x floor"]
    rows = []
    for case in cases:
        times = case.times
        row = [
            case.title,
            f"{times['warpcv'].gpu:.1f}",
            f"{times['stock'].gpu:.1f}",
            f"{case.speed_up:.1f}x",
            f"{times['floor'].gpu:.1f}",
            f"{case.over_floor:.3f}",
        ]
        if with_targets:
            target = FLOOR_TARGETS[case.workload]
            row.append(f"{target}: {verdict(case.over_floor <= target)}")
        rows.append(row)
    return table([*headings, "Target"] if with_targets else headings, rows)


def swapped_chain(cases: list[Case]) -> str:
    rows = []
    gains = []
    for case in cases:
        swapped, stock = case.times["swapped"].gpu, case.times["stock"].gpu
        gains.append(stock / swapped)
        rows.append([case.title, f"{swapped:.1f}", f"{stock:.1f}", f"{gains[-1]:.2f}x"])
    rows.append(["Geometric mean", "", "", f"{geometric_mean(gains):.2f}x"])
    return table(["Workload", "Six WarpCV calls", "Stock", "Speed-up"], rows)


def wall_times(cases: list[Case]) -> str:
    rows = []
    for case in cases:
        own = case.times["warpcv"]
        rows.append(
            [
                case.title,
                f"{own.wall:.1f}",
                f"{case.times['stock'].wall:.1f}",
                f"{case.times['floor'].wall:.1f}",
                f"{own.empty_launch:.1f}",
                f"{case.times['floor'].excess:.1f}",
                f"{own.excess:.1f}: {verdict(own.excess <= WALL_TARGET_US)}",
            ]
        )
    headings = ["Workload", "WarpCV", "Stock", "Floor", "Empty launch"]
    return table([*headings, "Floor's excess", "WarpCV's excess"], rows)


def other_formats(variants: dict[str, list[Case]]) -> str:
    rows = []
    for variant, title in FORMATS.items():
        row = [title]
        for case in variants[variant]:
            row += [f"{case.times['warpcv'].gpu:.1f}", f"{case.over_floor:.2f}"]
        rows.append(row)
    return table(["Change", "One frame", "x floor", "32 frames", "x floor"], rows)


def mean_speed_up(cases: list[Case]) -> float:
    return geometric_mean(case.speed_up for case in cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="from warpcv_perf --benchmark_out")
    parser.add_argument("docs", type=Path, help="the folder to write to")
    arguments = parser.parse_args()

    context, variants = read_results(arguments.results)
    missing = {
        "fp32",
        "fp16",
        "letterbox",
        *FORMATS,
        *FAMILIES,
        *DETECTORS,
        *inference.FAMILIES,
        *conditions.VARIANTS,
        training.FAMILY,
    } - variants.keys()
    if missing:
        parser.error(f"the results are not of a whole run: they lack {', '.join(sorted(missing))}")

    main_cases = variants["fp32"]
    speed_up = mean_speed_up(main_cases)
    page = Template(Path(__file__).with_name("performance.md.in").read_text()).substitute(
        context | mirror_tables(variants) | conditions.condition_tables(variants),
        fp32_table=against_stock(main_cases, with_targets=True),
        fp32_speed_up=f"{speed_up:.1f}",
        speed_up_verdict=f"{SPEED_UP_TARGET}x: {verdict(speed_up >= SPEED_UP_TARGET)}",
        fp16_table=against_stock(variants["fp16"]),
        fp16_speed_up=f"{mean_speed_up(variants['fp16']):.1f}",
        letterbox_table=against_stock(variants["letterbox"]),
        letterbox_speed_up=f"{mean_speed_up(variants['letterbox']):.1f}",
        formats_table=other_formats(variants),
        inference_table=inference.inference_table(variants),
        training_section=training.training_section(variants[training.FAMILY]),
        swapped_table=swapped_chain(main_cases),
        wall_table=wall_times(main_cases),
    )
    (arguments.docs / "performance.md").write_text(page)
    draw_chart(main_cases, context["gpu"], arguments.docs / "performance.svg")
    print(f"Wrote {arguments.docs / 'performance.md'}: {speed_up:.1f}x stock")


if __name__ == "__main__":
    main()
