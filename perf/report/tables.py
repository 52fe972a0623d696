"""Markdown for the report."""

from results import Case


def table(headings: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] + ["--:"] * (len(headings) - 1)
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [headings, rule, *rows])


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def floor_table(heading: str, rows: list[tuple[str, Case, str]]) -> str:
    """Each row is a title, its case, and what to say of its target."""
    cells = []
    for title, case, target in rows:
        times = [f"{case.times[subject].gpu:.1f}" for subject in ("warpcv", "floor")]
        cells.append([title, *times, f"{case.over_floor:.2f}", target])
    return table([heading, "WarpCV", "Floor", "x floor", "Target"], cells)


def floor_verdict(case: Case, target: float) -> str:
    return f"{target}x: {verdict(case.over_floor <= target)}"
