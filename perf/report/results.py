"""Reads the JSON output of warpcv_perf."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean


class MismatchError(Exception):
    """The results and the report disagree about which benchmarks exist."""

    def __init__(self, problem: str, names: Iterable[str]) -> None:
        super().__init__(f"{problem}: {', '.join(sorted(names))}")


@dataclass
class Times:
    """In microseconds."""

    gpu: float
    wall: float
    empty_launch: float
    scratch_bytes: float


@dataclass
class HostTimes:
    """Microseconds by the host's clock."""

    warpcv: float
    stock: float


@dataclass
class Case:
    """One workload of one variant, with the times of each subject.

    A benchmark is named suite/variant/workload/subject, such as
    dropin/color/demosaicing-8UC1-64x64/warpcv. The subject "stock" is cv::cuda.
    """

    workload: str
    times: dict[str, Times] = field(default_factory=dict)
    host: HostTimes | None = None
    default_stream: HostTimes | None = None

    @property
    def title(self) -> str:
        count, source, target = self.workload.split("_")
        prefix = "" if count == "1" else f"{count} " if source == "crops" else f"{count} of "
        return f"{prefix}{source} to {target}"

    @property
    def over_floor(self) -> float:
        return self.times["warpcv"].gpu / self.times["floor"].gpu

    @property
    def speed_up(self) -> float:
        return self.times["stock"].gpu / self.times["warpcv"].gpu


def compared(cases: Iterable[Case]) -> list[Case]:
    """The cases that were also timed in cv::cuda."""
    return [case for case in cases if "stock" in case.times]


def mean_speed_up(cases: Iterable[Case]) -> float:
    return geometric_mean(case.speed_up for case in compared(cases))


def read_results(path: Path) -> tuple[dict[str, str], dict[str, list[Case]]]:
    """The run's hardware and versions, and each variant's cases in the order they ran."""
    results = json.loads(path.read_text())
    variants: dict[str, dict[str, Case]] = {}
    for benchmark in results["benchmarks"]:
        _, variant, workload, subject, *_ = benchmark["name"].split("/")
        case = variants.setdefault(variant, {}).setdefault(workload, Case(workload))
        time = benchmark["real_time"]
        if subject == "host":
            case.host = HostTimes(time, benchmark["stock_us"])
        elif subject == "default_stream":
            case.default_stream = HostTimes(time, benchmark["stock_us"])
        else:
            counters = (benchmark.get(key, 0) for key in ("wall_us", "empty_us", "scratch_bytes"))
            case.times[subject] = Times(time, *counters)
    context = {key: results["context"][key] for key in ("gpu", "cuda", "opencv")}
    return context, {variant: list(cases.values()) for variant, cases in variants.items()}
