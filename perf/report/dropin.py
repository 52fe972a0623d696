"""The report's part on the drop-in replacements for cv::cuda's functions."""

from __future__ import annotations

from statistics import geometric_mean

from results import Case, compared, mean_speed_up
from tables import OVER_FLOOR, beside_cv_cuda, beside_floor, table

LARGEST = "3840x2160"
FULL_HD = "1920x1080"
SMALLEST = "64x64"
SIZES = (LARGEST, FULL_HD, SMALLEST)

# These are timed at every size and under every condition.
MAIN_FAMILIES = {
    "elementwise": "Element-wise",
    "reductions": "Reductions",
    "color": "Colour",
    "resampling": "Resizes and warps",
    "filters": "Filters",
}
FAMILIES = (*MAIN_FAMILIES, "others", "more_arithm", "more_filters")
DETECTORS = ("detectors", "slow_detectors")

# Two times that differ by no more than this count as the same.
TOLERANCE_PERCENT = 5
TOLERANCE = 1 + TOLERANCE_PERCENT / 100


def title_of(case: Case) -> str:
    name, image_type, _ = case.workload.split("-")
    return f"{name.replace('_', ' ')}, {image_type}"


def size_of(case: Case) -> str:
    return case.workload.split("-")[-1]


def by_call(cases: list[Case]) -> dict[str, dict[str, Case]]:
    """Each call and type, with its case at each size."""
    calls: dict[str, dict[str, Case]] = {}
    for case in cases:
        calls.setdefault(title_of(case), {})[size_of(case)] = case
    return calls


def at_size(cases: list[Case], size: str) -> list[Case]:
    return [case for case in cases if size_of(case) == size]


def largest(cases: list[Case]) -> list[Case]:
    return at_size(cases, LARGEST)


def main_cases(families: dict[str, list[Case]]) -> list[Case]:
    return [case for family in MAIN_FAMILIES for case in families[family]]


def is_faster(case: Case) -> bool:
    return case.speed_up > TOLERANCE


def is_slower(case: Case) -> bool:
    return case.speed_up < 1 / TOLERANCE


def summary_table(families: dict[str, list[Case]]) -> str:
    every = main_cases(families)
    groups = {title: families[family] for family, title in MAIN_FAMILIES.items()}
    groups["**All five families**"] = every
    groups["All five, 8-bit images only"] = [case for case in every if "-8U" in case.workload]
    rows = [
        [title, *(f"{mean_speed_up(at_size(cases, size)):.2f}" for size in SIZES)]
        for title, cases in groups.items()
    ]
    return table(["Mean speed-up", *SIZES], rows)


def counts_table(cases: list[Case]) -> str:
    by_size: dict[str, list[Case]] = {}
    for case in cases:
        by_size.setdefault(size_of(case), []).append(case)
    rows = []
    for size in sorted(by_size, key=lambda size: -int(size.split("x")[0])):
        faster = sum(map(is_faster, by_size[size]))
        slower = sum(map(is_slower, by_size[size]))
        rows.append([size, str(faster), str(len(by_size[size]) - faster - slower), str(slower)])
    return table(["Image size", "WarpCV is faster", "About the same", "WarpCV is slower"], rows)


def slower_table(cases: list[Case]) -> str:
    slower = [case for case in cases if is_slower(case) and size_of(case) != SMALLEST]
    rows = [
        [title_of(case), size_of(case), *beside_cv_cuda(case)]
        for case in sorted(slower, key=lambda case: case.speed_up)
    ]
    if not rows:
        return "There were none in this run."
    return table(["Call", "Size", "WarpCV", "cv::cuda", "Speed-up"], rows)


def family_table(cases: list[Case]) -> str:
    calls = by_call(cases)
    smaller = [size for size in next(iter(calls.values())) if size != LARGEST]
    with_host = any(case.host for case in cases)
    rows = []
    for title, sizes in calls.items():
        main = sizes[LARGEST]
        row = [title, *beside_cv_cuda(main), *beside_floor(main)]
        row += [" / ".join(beside_cv_cuda(sizes[size])[:2]) for size in smaller]
        if with_host:
            row.append(f"{main.host.warpcv:.1f} / {main.host.stock:.1f}" if main.host else "-")
        rows.append(row)
    headings = ["Call", "WarpCV", "cv::cuda", "Speed-up", "Floor", OVER_FLOOR, *smaller]
    return table([*headings, "Host time"] if with_host else headings, rows)


def detectors_table(cases: list[Case]) -> str:
    def cells(case: Case | None) -> list[str]:
        return ["-"] * 3 if case is None else beside_cv_cuda(case)

    rows = [
        [title, *cells(sizes.get(LARGEST)), *cells(sizes["640x480"])]
        for title, sizes in by_call(cases).items()
    ]
    columns = ["cv::cuda", "Speed-up"]
    return table(["Call", f"WarpCV at {LARGEST}", *columns, "WarpCV at 640x480", *columns], rows)


def dropin_fields(families: dict[str, list[Case]]) -> dict[str, str]:
    detectors = [case for family in DETECTORS for case in families[family]]
    every = [case for family in FAMILIES for case in families[family]] + detectors
    host_ratios = [case.host.warpcv / case.host.stock for case in every if case.host]
    return {f"{family}_table": family_table(families[family]) for family in FAMILIES} | {
        "detectors_table": detectors_table(detectors),
        "summary_table": summary_table(families),
        "counts_table": counts_table(compared(every)),
        "slower_table": slower_table(compared(every)),
        "tolerance_percent": str(TOLERANCE_PERCENT),
        "mean_host_ratio": f"{geometric_mean(host_ratios):.2f}",
        "largest_host_ratio": f"{max(host_ratios):.2f}",
    }
