"""The report's part on unaligned ROIs, the default stream, first calls and tenfold work."""

from __future__ import annotations

from collections.abc import Callable
from statistics import geometric_mean

from dropin import MAIN_FAMILIES, SIZES, at_size, largest, main_cases, title_of
from results import Case
from tables import table

VARIANTS = ("first", "tenfold")
USUAL_WORKLOADS = {
    "1_6072x3416_2024x2024": "1_1920x1080_640x640",
    "320_1920x1080_640x640": "32_1920x1080_640x640",
    "640_500x375_224x224": "64_500x375_224x224",
    "640_crops_128x256": "64_crops_128x256",
}
MEBIBYTE = 1 << 20


def mean_and_worst(
    cases: list[Case], figure: Callable[[Case], float], worst: Callable[..., Case] = max
) -> list[str]:
    case = worst(cases, key=figure)
    return [f"{geometric_mean(map(figure, cases)):.2f}", f"{figure(case):.2f} ({title_of(case)})"]


def over_usual(subject: str) -> Callable[[Case], float]:
    return lambda case: case.times[subject].gpu / case.times["warpcv"].gpu


def unaligned_table(families: dict[str, list[Case]]) -> str:
    def speed_up(case: Case) -> float:
        return case.times["stock_unaligned"].gpu / case.times["unaligned"].gpu

    rows = []
    for family, title in MAIN_FAMILIES.items():
        cases = largest(families[family])
        compared = [case for case in cases if "stock_unaligned" in case.times]
        beside_stock = mean_and_worst(compared, speed_up, min) if compared else ["-", "-"]
        rows.append([title, *mean_and_worst(cases, over_usual("unaligned")), *beside_stock])
    headings = ["Mean slowdown", "Largest slowdown", "Mean speed-up", "Smallest speed-up"]
    return table(["Family", *headings], rows)


def default_stream_table(families: dict[str, list[Case]]) -> str:
    def speed_up(case: Case) -> float:
        assert case.default_stream
        return case.default_stream.stock / case.default_stream.warpcv

    timed = [case for case in main_cases(families) if case.default_stream]
    rows = [[size, *mean_and_worst(at_size(timed, size), speed_up, min)] for size in SIZES]
    return table(["Size", "Mean speed-up", "Smallest speed-up"], rows)


def first_calls_table(cases: list[Case]) -> str:
    rows = [
        [
            case.workload.replace("_", " "),
            *(
                f"{case.times[side].gpu / 1000:.1f}" if side in case.times else "-"
                for side in ("warpcv", "stock")
            ),
        ]
        for case in cases
    ]
    return table(["Call", "WarpCV, ms", "cv::cuda, ms"], rows)


def tenfold_table(variants: dict[str, list[Case]]) -> str:
    def most_scratch(cases: list[Case], subject: str = "warpcv") -> str:
        return f"{max(case.times[subject].scratch_bytes for case in cases) / MEBIBYTE:.2f}"

    rows = []
    for family, title in MAIN_FAMILIES.items():
        cases = largest(variants[family])
        scratch = f"{most_scratch(cases)} to {most_scratch(cases, 'tenfold')}"
        rows.append([title, *mean_and_worst(cases, over_usual("tenfold")), scratch])
    usual_cases = {case.workload: case for case in variants["fp32"]}
    for case in variants["tenfold"]:
        usual = usual_cases[USUAL_WORKLOADS[case.workload]]
        growth = case.times["warpcv"].gpu / usual.times["warpcv"].gpu
        scratch = f"{most_scratch([usual])} to {most_scratch([case])}"
        rows.append([f"A blob, {case.title}", f"{growth:.2f}", "", scratch])
    return table(["Work", "Mean growth in time", "Largest growth", "Scratch memory, MiB"], rows)


def condition_fields(variants: dict[str, list[Case]]) -> dict[str, str]:
    return {
        "unaligned_table": unaligned_table(variants),
        "default_stream_table": default_stream_table(variants),
        "first_calls_table": first_calls_table(variants["first"]),
        "tenfold_table": tenfold_table(variants),
    }
