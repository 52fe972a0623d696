"""Ranks the results of `warpcv_perf survey` and `warpcv_perf cliffs`.

Given the output of either, it prints the summary and the worst cases.
"""

import argparse
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean
from string import Template
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from tables import OVER_FLOOR, table

TOLERANCE = 1.03
CLIFF = 2
LISTED = 10
SECTION = re.compile(r"(<!-- survey -->\n).*?(<!-- end of survey -->)", re.S)


@dataclass
class Call:
    family: str
    name: str
    own: float
    stock: float  # 0 where cv::cuda lacks the call, or fails.
    floor: float

    @property
    def speed_up(self) -> float:
        return self.stock / self.own

    @property
    def over_floor(self) -> float:
        return self.own / self.floor

    @property
    def is_slower(self) -> bool:
        return 0 < TOLERANCE * self.stock < self.own

    def row(self) -> list[str]:
        stock = [f"{self.stock:.1f}", f"{self.speed_up:.2f}"] if self.stock else ["-", "-"]
        return [self.name, f"{self.own:.1f}", *stock, f"{self.floor:.1f}", f"{self.over_floor:.1f}"]


@dataclass
class Step:
    sweep: str
    values: tuple[int, int]
    times: tuple[float, float]
    excess: float  # The change in time, over the change in work.


def lines_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines() if line.startswith("{")]


def calls_in(lines: list[dict[str, Any]]) -> list[Call]:
    return [Call(x["family"], x["call"], x["warpcv"], x["stock"], x["floor"]) for x in lines]


def summary_table(calls: list[Call]) -> str:
    def row(title: str, some: list[Call]) -> list[str]:
        compared = [call for call in some if call.stock]
        return [
            title,
            str(len(some)),
            str(len(compared)),
            f"{geometric_mean(call.speed_up for call in compared):.2f}" if compared else "-",
            str(sum(call.is_slower for call in some)),
            f"{geometric_mean(call.over_floor for call in some):.2f}",
        ]

    families = sorted({call.family for call in calls})
    rows = [row(name.title(), [c for c in calls if c.family == name]) for name in families]
    headings = ["Family", "Calls", "Also in cv::cuda", "Mean speed-up", "Over 3% slower"]
    return table([*headings, f"Mean {OVER_FLOOR.lower()}"], [*rows, row("**All**", calls)])


def worst_table(calls: list[Call], badness: Callable[[Call], float], count: int) -> str:
    rows = [call.row() for call in sorted(calls, key=badness, reverse=True)[:count]]
    return table(["Call", "WarpCV", "cv::cuda", "Speed-up", "Floor", OVER_FLOOR], rows)


def survey_fields(lines: list[dict[str, Any]], count: int = LISTED) -> dict[str, str]:
    calls = calls_in(lines)
    return {
        "survey_summary": summary_table(calls),
        "survey_behind": worst_table([c for c in calls if c.stock], lambda c: -c.speed_up, count),
        "survey_above_floor": worst_table(calls, lambda call: call.over_floor, count),
        "survey_seed": str(lines[0]["seed"]),
        "survey_gpu": lines[0]["gpu"],
        "survey_calls": f"{len(calls):,}",
    }


def steepest_step(sweep: dict[str, Any]) -> Step:
    """Where the work is constant, a fall in time counts like a rise."""
    steps = []
    for (low, before), (high, after) in pairwise(sweep["times"]):
        excess = after / before / (high / low) ** sweep["power"]
        if sweep["power"] == 0:
            excess = max(excess, 1 / excess)
        steps.append(Step(sweep["sweep"], (low, high), (before, after), excess))
    return max(steps, key=lambda step: step.excess)


def cliff_fields(sweeps: list[dict[str, Any]], count: int = LISTED) -> dict[str, str]:
    steps = sorted(map(steepest_step, sweeps), key=lambda step: step.excess, reverse=True)
    rows = [
        [
            step.sweep,
            "{} to {}".format(*step.values),
            "{:.0f} to {:.0f}".format(*step.times),
            f"{step.excess:.2f}",
        ]
        for step in steps[:count]
    ]
    return {
        "sweeps": str(len(sweeps)),
        "cliffs": str(sum(step.excess > CLIFF for step in steps)),
        "steepest_steps": table(["Sweep", "Step", "Time", "Beyond the work"], rows),
    }


def draw_distribution(lines: list[dict[str, Any]], path: Path) -> None:
    calls = calls_in(lines)
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "warpcv"})
    figure = Figure(figsize=(8.5, 3.2), layout="constrained")
    for place, (label, ratios) in enumerate(
        [
            ("Speed-up over cv::cuda", [call.speed_up for call in calls if call.stock]),
            (OVER_FLOOR, [call.over_floor for call in calls]),
        ]
    ):
        axes = figure.add_subplot(1, 2, place + 1)
        edges = [2 ** (i / 4) for i in range(-4, 29)]
        axes.hist([min(max(r, edges[0]), edges[-1]) for r in ratios], edges, color="#1f6fb2")
        axes.axvline(1, color="#a5adb5")
        axes.axvline(geometric_mean(ratios), color="#d9822b", label="Geometric mean")
        axes.set_xscale("log", base=2)
        axes.xaxis.set_major_formatter("{x:g}")
        axes.set_xlabel(f"{label} (the end bars include all beyond)")
        axes.set_ylabel("Calls")
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def rewrite_section(results: Path, docs: Path) -> None:
    calls = lines_of(results / "survey.jsonl")
    fields = survey_fields(calls) | cliff_fields(lines_of(results / "cliffs.jsonl"))
    text = Template(Path(__file__).with_name("survey.md.in").read_text()).substitute(fields)
    page = docs / "performance.md"
    page.write_text(SECTION.sub(lambda old: old[1] + text + old[2], page.read_text()))
    draw_distribution(calls, docs / "survey.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the saved output of either benchmark")
    parser.add_argument("--worst", type=int, default=30, help="how many to list")
    parser.add_argument("--docs", type=Path, help="rewrites the manual from a folder of results")
    arguments = parser.parse_args()
    if arguments.docs:
        rewrite_section(arguments.results, arguments.docs)
        return
    lines = lines_of(arguments.results)
    fields_of = cliff_fields if "sweep" in lines[0] else survey_fields
    for name, text in fields_of(lines, arguments.worst).items():
        print(f"{name}:\n{text}\n")


if __name__ == "__main__":
    main()
