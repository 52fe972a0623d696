"""The report's part on whole programs, from the output of the two warpcv_programs."""

import json
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from tables import table

Lines = list[dict[str, Any]]


def read_lines(path: Path) -> Lines:
    return [json.loads(line) for line in path.read_text().splitlines()]


def compared(stock: float, dropin: float) -> list[str]:
    return [f"{stock:,.0f}", f"{dropin:,.0f}", f"{stock / dropin:.2f}"]


def difference_of(chain: dict[str, Any]) -> str:
    if chain["largest_difference"] == 0:
        return "Identical"
    if chain["largest_difference"] < 1e-9:
        return "Within 1e-9"
    return f"{chain['share_that_differs']:.2%} of values differ"


def program_fields(folder: Path) -> dict[str, str]:
    stock = read_lines(folder / "programs_stock.jsonl")
    dropin = read_lines(folder / "programs_dropin.jsonl")
    chains = [(old, new) for old, new in zip(stock, dropin, strict=False) if "chain" in old]
    steps = [(old, new) for old, new in zip(stock, dropin, strict=False) if "step" in old]
    fields = {"program_gpu": stock[0]["gpu"], "program_cores": str(stock[0]["cores"])}
    for way in ("with_transfers", "without_transfers"):
        mean = geometric_mean(old[way] / new[way] for old, new in chains)
        fields[f"{way}_speed_up"] = f"{mean:.1f}"
    times = ["`cv::cuda`", "WarpCV", "Speed-up"]
    fields["programs_table"] = table(
        ["Program", "Results", *times, *(f"{title}, with transfers" for title in times)],
        [
            [
                f"{number}. {old['chain']}",
                difference_of(new),
                *compared(old["without_transfers"], new["without_transfers"]),
                *compared(old["with_transfers"], new["with_transfers"]),
            ]
            for number, (old, new) in enumerate(chains, 1)
        ],
    )
    fields["steps_table"] = table(
        ["Step", *times],
        [[old["step"], *compared(old["time"], new["time"])] for old, new in steps],
    )
    return fields
