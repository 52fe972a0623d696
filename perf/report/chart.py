"""Draws the headline chart."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from results import Case

SERIES = [
    ("stock", "cv::cuda, six calls per image", "#d9822b"),
    ("warpcv", "WarpCV, one launch", "#1f6fb2"),
    ("floor", "Floor: a plain copy of the bytes", "#a5adb5"),
]
BAR_HEIGHT = 0.27


def draw_chart(cases: list[Case], gpu: str, path: Path) -> None:
    # Text stays text, and the same results give the same file.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "warpcv"})
    figure = Figure(figsize=(8.5, 5.2), layout="constrained")
    axes = figure.subplots()
    for index, (subject, label, colour) in enumerate(SERIES):
        bars = axes.barh(
            [row + (index - 1) * BAR_HEIGHT for row in range(len(cases))],
            [case.times[subject].gpu for case in cases],
            BAR_HEIGHT,
            label=label,
            color=colour,
        )
        axes.bar_label(bars, fmt="%.1f", padding=3, fontsize=8)
    axes.set_yticks(range(len(cases)), [case.title for case in cases])
    axes.invert_yaxis()
    axes.set_xscale("log")
    axes.set_xlim(1, 2 * max(case.times["stock"].gpu for case in cases))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_xlabel("GPU microseconds per call (logarithmic; shorter is faster)")
    axes.set_title(f"8UC3 BGR to a normalised fp32 NCHW RGB blob, {gpu}", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper right", frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
