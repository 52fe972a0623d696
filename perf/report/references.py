"""The report's part on stored times of other libraries, which the benchmark does not run."""

from __future__ import annotations

import csv
from pathlib import Path

from dropin import FULL_HD, LARGEST, by_call, main_cases
from results import Case, MismatchError
from tables import table

FOLDER = Path(__file__).with_name("reference_times")


def read_times(name: str, cases: list[Case]) -> list[dict[str, str]]:
    """The rows of a CSV file, each of which must name one of the cases."""
    lines = (FOLDER / name).read_text().splitlines()
    rows = list(csv.DictReader(line for line in lines if not line.startswith("#")))
    unknown = {row["case"] for row in rows} - {case.workload for case in cases}
    if unknown:
        raise MismatchError(f"{name} names cases that were not run", unknown)
    return rows


def cvcuda_table(cases: list[Case]) -> str:
    times = {row["case"]: row["microseconds"] for row in read_times("cvcuda.csv", cases)}
    sizes = (LARGEST, FULL_HD)
    rows = [
        [title, *(times.get(at[size].workload, "-") for size in sizes)]
        for title, at in by_call(cases).items()
        if any(case.workload in times for case in at.values())
    ]
    return table(["Call", *(f"CV-CUDA at {size}" for size in sizes)], rows)


def torchvision_table(cases: list[Case]) -> str:
    rows = [
        [f"Antialiased {row['filter']}, {row['layout']} frames", row["microseconds"]]
        for row in read_times("torchvision.csv", cases)
    ]
    return table(["Workload", "torchvision"], rows)


def reference_fields(variants: dict[str, list[Case]]) -> dict[str, str]:
    return {
        "cvcuda_table": cvcuda_table(main_cases(variants)),
        "torchvision_table": torchvision_table(variants["inputs"]),
    }
