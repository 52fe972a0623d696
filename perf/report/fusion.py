"""Rewrites the figures in docs/fusion.md, from the output of the warpcv_programs."""

import argparse
import re
from pathlib import Path
from statistics import geometric_mean

from programs import read_lines
from tables import table

# The programs that are one chain of calls, with no foreign work and at most one large filter.
SINGLE_CHAINS = (1, 2, 4, 5, 6)
FIGURES = re.compile(r"(<!-- figures -->\n).*?(<!-- end of figures -->)", re.S)


def figures(folder: Path) -> str:
    stock = [line for line in read_lines(folder / "programs_stock.jsonl") if "chain" in line]
    machine, *chains, recording = read_lines(folder / "programs_fused.jsonl")
    if not all(chain["identical"] for chain in chains):
        raise SystemExit("a scope changed a program's results")
    rows, speed_ups = [], []
    for number, (old, new) in enumerate(zip(stock, chains, strict=True), 1):
        plain, fused = new["without_transfers"]
        speed_ups.append(old["without_transfers"] / fused)
        times = [f"{time:,.0f}" for time in (old["without_transfers"], plain, fused)]
        gains = [new[way][0] / new[way][1] for way in ("changing_sizes", "with_transfers")]
        ratios = [f"{ratio:.2f}" for ratio in (speed_ups[-1], plain / fused, *gains)]
        rows.append([f"{number}. {new['chain']}", *times, *ratios])
    headings = ["Program", "`cv::cuda`", "WarpCV", "With a scope", "Speed-up over `cv::cuda`"]
    headings += ["Over WarpCV", "The same, with changing sizes", "The same, with transfers"]
    single = geometric_mean(speed_ups[number - 1] for number in SINGLE_CHAINS)
    return (
        f"On an {machine['gpu']}, the twelve run {geometric_mean(speed_ups):.1f} times as fast as "
        "on `cv::cuda`, in the geometric mean.\n"
        f"Programs 1, 2, 4, 5 and 6, which are each one chain of calls, run {single:.1f} times as "
        f"fast.\n\n{table(headings, rows)}\n\n"
        f"A recorded call takes the host {recording['recording']:.2f} microseconds, or "
        f"{recording['recording_with_new_output']:.2f} if it also allocates its output\n"
        "and an image is released.\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("page", type=Path)
    arguments = parser.parse_args()
    text = figures(arguments.results)
    page = arguments.page.read_text()
    arguments.page.write_text(FIGURES.sub(lambda old: old[1] + text + old[2], page))


if __name__ == "__main__":
    main()
