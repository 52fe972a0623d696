"""The report's part on optical flow, keypoints and matching."""

import json
from pathlib import Path

from tables import table


def tracking_fields(results: Path) -> dict[str, str]:
    lines = (results / "tracking.jsonl").read_text().splitlines()
    rows = [
        [
            call["call"],
            call["size"],
            f"{call['warpcv']:,.0f}",
            f"{call['stock']:,.0f}",
            f"{call['stock'] / call['warpcv']:.1f}",
            f"{call['warpcv_bytes'] / 1e6:.2f}",
            f"{call['stock_bytes'] / 1e6:.2f}",
        ]
        for call in map(json.loads, lines)
    ]
    headings = ["Call", "Size", "WarpCV", "`cv::cuda`", "Speed-up", "WarpCV, MB", "`cv::cuda`, MB"]
    return {"tracking_table": table(headings, rows)}
