"""Calls WarpCV through the program that bridge.cpp builds."""

from __future__ import annotations

import argparse
import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np
from photographs import colour_photographs


class Bridge:
    def __init__(self, program: Path) -> None:
        self.program = program.resolve()

    def __call__(self, image: np.ndarray, **fields: float | str | np.ndarray) -> np.ndarray:
        with tempfile.TemporaryDirectory() as folder:
            job_path, result_path = f"{folder}/job.json", f"{folder}/result.json"
            job = cv2.FileStorage(job_path, cv2.FILE_STORAGE_WRITE_BASE64)
            for name, value in {"image": image, **fields}.items():
                job.write(name, value)
            job.release()
            subprocess.run([self.program, job_path, result_path], check=True)
            result = cv2.FileStorage(result_path, cv2.FILE_STORAGE_READ)
            return result.getNode("result").mat()


def parse_arguments(description: str | None) -> tuple[Bridge, dict[str, np.ndarray]]:
    """The bridge, and the colour photographs of a folder as BGR."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("bridge", type=Path, help="warpcv_parity_bridge, or its emulated twin")
    parser.add_argument("photographs", type=Path, help="a folder of JPEG files")
    arguments = parser.parse_args()
    in_colour = colour_photographs(arguments.photographs)
    if not in_colour:
        parser.error(f"{arguments.photographs} holds no JPEG file in colour")
    return Bridge(arguments.bridge), in_colour
