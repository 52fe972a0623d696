"""Markdown for the report."""

from results import Case, MismatchError

OVER_FLOOR = "Time / floor"


def table(headings: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] + ["--:"] * (len(headings) - 1)
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [headings, rule, *rows])


def beside_cv_cuda(case: Case) -> list[str]:
    """WarpCV's time, cv::cuda's time and the speed-up."""
    own = f"{case.times['warpcv'].gpu:.1f}"
    if "stock" not in case.times:
        return [own, "-", "-"]
    return [own, f"{case.times['stock'].gpu:.1f}", f"{case.speed_up:.2f}"]


def beside_floor(case: Case) -> list[str]:
    """The floor, and WarpCV's time as a multiple of it."""
    return [f"{case.times['floor'].gpu:.1f}", f"{case.over_floor:.2f}"]


def floor_table(titles: dict[str, str], cases: list[Case]) -> str:
    """A row for each case, in the order of the titles, which are keyed by workload."""
    by_name = {case.workload: case for case in cases}
    unmatched = by_name.keys() ^ titles.keys()
    if unmatched:
        raise MismatchError("these workloads lack either a result or a title", unmatched)
    rows = [
        [title, f"{by_name[name].times['warpcv'].gpu:.1f}", *beside_floor(by_name[name])]
        for name, title in titles.items()
    ]
    return table(["Workload", "WarpCV", "Floor", OVER_FLOOR], rows)
