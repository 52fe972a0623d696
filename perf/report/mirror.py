"""The report's part on the functions that mirror cv::cuda."""

from __future__ import annotations

import re
from statistics import geometric_mean

from cvcuda import CVCUDA_US
from results import Case
from tables import table, verdict

LARGEST = "3840x2160"
FLOOR_TARGETS = {
    "elementwise": ("Element-wise", 1.05),
    "reductions": ("Reductions", 1.6),
    "color": ("Colour", 1.2),
    "resampling": ("Resampling", 1.4),
    "filters": ("Filters", 2.5),
}
FAMILIES = {*FLOOR_TARGETS, "others", "more_arithm", "more_filters"}
DETECTORS = ("detectors", "slow_detectors")
WORST_ELEMENTWISE_TARGET = 1.2
HSV_FLOOR_TARGET = 2
CUBIC_SPEED_UP_TARGET = 4
SMALL_FILTER_TARGET = 2
SPEED_UP_TARGETS = {"CLAHE": 5, "bilateral": 3, "Canny": 2}
LEAST_SPEED_UP = 1 / 1.03
OVERALL_TARGET = 2.4
EIGHT_BIT_TARGET = 3.4
CVCUDA_TARGET = 2.3
RANKED = 12


def title_of(case: Case) -> str:
    name, image_type, _ = case.workload.split("-")
    return f"{name.replace('_', ' ')}, {image_type}"


def by_call(cases: list[Case]) -> dict[str, dict[str, Case]]:
    """Each call and type, with its case at each size."""
    calls: dict[str, dict[str, Case]] = {}
    for case in cases:
        calls.setdefault(title_of(case), {})[case.workload.split("-")[-1]] = case
    return calls


def largest(cases: list[Case], containing: str = "") -> list[Case]:
    return [c for c in cases if c.workload.endswith(LARGEST) and containing in c.workload]


def cells(case: Case) -> list[str]:
    times = case.times
    stock = f"{times['stock'].gpu:.1f}" if "stock" in times else "-"
    return [f"{times['warpcv'].gpu:.1f}", stock]


def family_table(cases: list[Case]) -> str:
    calls = by_call(cases)
    smaller = [size for size in next(iter(calls.values())) if size != LARGEST]
    with_host = any(case.host for case in cases)
    rows = []
    for title, sizes in calls.items():
        main = sizes[LARGEST]
        row = [title, *cells(main), f"{main.times['floor'].gpu:.1f}", f"{main.over_floor:.2f}"]
        row += [" / ".join(cells(sizes[size])) for size in smaller]
        if with_host:
            row.append(f"{main.host.warpcv:.1f} / {main.host.stock:.1f}" if main.host else "-")
        rows.append(row)
    headings = ["Call", "WarpCV", "Stock", "Floor", "x floor"]
    headings += [f"{size}: WarpCV / stock" for size in smaller]
    return table([*headings, "Host: WarpCV / stock"] if with_host else headings, rows)


def detectors_table(cases: list[Case]) -> str:
    def cells_at(case: Case | None) -> list[str]:
        if case is None:
            return ["-"] * 3
        return [*cells(case), f"{case.speed_up:.1f}" if "stock" in case.times else "-"]

    rows = [
        [title, *cells_at(sizes.get(LARGEST)), *cells_at(sizes["640x480"])]
        for title, sizes in by_call(cases).items()
    ]
    columns = ["Stock", "Speed-up"]
    return table(["Call", f"{LARGEST}: WarpCV", *columns, "640x480: WarpCV", *columns], rows)


def targets_table(families: dict[str, list[Case]]) -> str:
    def row(title: str, figure: float, target: float, at_most: bool) -> list[str]:
        met = figure <= target if at_most else figure >= target
        bound = "at most" if at_most else "at least"
        return [title, f"{figure:.3f}", f"{bound} {target:.3g}: {verdict(met)}"]

    def mean_row(title: str, cases: list[Case], target: float) -> list[str]:
        speed_up = geometric_mean(case.speed_up for case in cases if "stock" in case.times)
        return row(title, speed_up, target, at_most=False)

    def over_cvcuda(cases: list[Case]) -> list[float]:
        known = [case for case in cases if case.workload in CVCUDA_US]
        return [CVCUDA_US[case.workload] / case.times["warpcv"].gpu for case in known]

    targeted = [case for family in FLOOR_TARGETS for case in families[family]]
    mean_over_cvcuda = geometric_mean(over_cvcuda(largest(targeted)))
    least_over_cvcuda = min(over_cvcuda(targeted))
    rows = [
        mean_row("All five families, mean speed-up", largest(targeted), OVERALL_TARGET),
        mean_row("The same, of 8-bit images", largest(targeted, "-8U"), EIGHT_BIT_TARGET),
        row("Mean speed-up over CV-CUDA's figures", mean_over_cvcuda, CVCUDA_TARGET, at_most=False),
        row("The least over them, 1080p too", least_over_cvcuda, LEAST_SPEED_UP, at_most=False),
    ]
    for family, (title, target) in FLOOR_TARGETS.items():
        cases = largest(families[family])
        over_floor = geometric_mean(case.over_floor for case in cases)
        speed_up = geometric_mean(case.speed_up for case in cases if "stock" in case.times)
        rows.append([f"{title}, mean speed-up", f"{speed_up:.2f}", ""])
        rows.append(row(f"{title}, mean x floor", over_floor, target, at_most=True))
    worst = max(case.over_floor for case in largest(families["elementwise"]))
    rows.append(row("Element-wise, most x floor", worst, WORST_ELEMENTWISE_TARGET, at_most=True))
    (hsv,) = largest(families["color"], "HSV-8U")
    rows.append(row("8-bit HSV, x floor", hsv.over_floor, HSV_FLOOR_TARGET, at_most=True))
    cubic = min(case.speed_up for case in largest(families["resampling"], "cubic_x0.6-8U"))
    rows.append(row("8-bit cubic, least speed-up", cubic, CUBIC_SPEED_UP_TARGET, at_most=False))
    small = max(
        case.over_floor
        for case in largest(families["filters"])
        if re.search(r"_[35][-_]", case.workload)
    )
    rows.append(row("3x3 and 5x5 filters, most x floor", small, SMALL_FILTER_TARGET, at_most=True))
    for name, target in SPEED_UP_TARGETS.items():
        least = min(c.speed_up for c in largest(families["filters"] + families["detectors"], name))
        rows.append(row(f"{name[0].upper()}{name[1:]}, speed-up", least, target, at_most=False))
    every = [case for family in (*FAMILIES, *DETECTORS) for case in families[family]]
    least = min(case.speed_up for case in every if "stock" in case.times)
    rows.append(row("Least speed-up of any case and size", least, LEAST_SPEED_UP, at_most=False))
    hosts = [
        c.host.warpcv / c.host.stock for family in FAMILIES for c in families[family] if c.host
    ]
    rows.append(["Host time of cudaarithm over stock's, mean", f"{geometric_mean(hosts):.2f}", ""])
    rows.append(row("The same, most of any case and size", max(hosts), 1, at_most=True))
    return table(["At 3840x2160", "Figure", "Target"], rows)


def ranking_table(families: dict[str, list[Case]]) -> str:
    distances = [
        (case.over_floor / target, target, case)
        for family, (_, target) in FLOOR_TARGETS.items()
        for case in largest(families[family])
    ]
    rows = [
        [title_of(case), f"{case.over_floor:.2f}", f"{target}", f"{distance:.2f}"]
        for distance, target, case in sorted(distances, key=lambda entry: -entry[0])[:RANKED]
    ]
    return table(["Call", "x floor", "Its family's mean may be", "Ratio"], rows)


def mirror_tables(families: dict[str, list[Case]]) -> dict[str, str]:
    tables = {f"{family}_table": family_table(families[family]) for family in FAMILIES}
    tables["detectors_table"] = detectors_table([c for name in DETECTORS for c in families[name]])
    tables["ranking_table"] = ranking_table(families)
    return {**tables, "targets_table": targets_table(families)}
