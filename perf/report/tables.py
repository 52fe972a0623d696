"""Markdown for the report."""


def table(headings: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] + ["--:"] * (len(headings) - 1)
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [headings, rule, *rows])


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"
