"""The report's part on algorithm objects: flows, keypoints, stereo matchers and subtractors."""

import json
from pathlib import Path
from typing import Any

from tables import table


def row_of(call: dict[str, Any]) -> list[str]:
    memory = (call.get("warpcv_bytes"), call.get("stock_bytes"))
    return [
        call["call"],
        call["size"],
        f"{call['warpcv']:,.0f}",
        f"{call['stock']:,.0f}",
        f"{call['stock'] / call['warpcv']:.1f}",
        *("-" if size is None else f"{size / 1e6:,.2f}" for size in memory),
    ]


def table_of(path: Path) -> str:
    headings = ["Call", "Size", "WarpCV", "`cv::cuda`", "Speed-up", "WarpCV, MB", "`cv::cuda`, MB"]
    return table(headings, [row_of(json.loads(line)) for line in path.read_text().splitlines()])


def object_fields(results: Path) -> dict[str, str]:
    return {f"{part}_table": table_of(results / f"{part}.jsonl") for part in ("tracking", "stereo")}
