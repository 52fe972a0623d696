"""Estimates how long the doubles of WarpCV's calls would take an RTX 4070, from any GPU.

Nsight Compute counts each call's FP64 instructions and 64-bit conversions. The script prints their
time on that card over the time of the call's memory traffic, and fails if any is half or more.
"""

from __future__ import annotations

import argparse
import csv
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

PROCESSORS = 46
CLOCKS_PER_SECOND = 2.5e9
BYTES_PER_SECOND = 504e9
# An SM makes two FP64 results a clock, however few lanes of the warp are active.
CLOCKS_PER_INSTRUCTION = 16
MAX_RATIO = 0.5

METRIC = "sass__inst_executed_per_opcode_with_modifier_all"
SLOW_OPCODE = re.compile(r"D(ADD|MUL|FMA|SETP|MNMX)\b|(F2F|F2I|I2F|FRND|MUFU)\b.*64")
SEPARATOR_KERNEL = "emptyKernel"


def slow_instructions(counts: str) -> int:
    """Adds up the slow opcodes in a value like "12 (DADD: 4; FADD: 8)"."""
    pairs = re.findall(r"([A-Z][\w.]*): ([\d,]+)", counts)
    if not pairs:
        sys.exit(f"Nsight Compute gave no opcodes: {counts}")
    return sum(int(count.replace(",", "")) for name, count in pairs if SLOW_OPCODE.match(name))


def counts_of_calls(log: str) -> Iterator[int]:
    total = 0
    for kernel in csv.DictReader(line for line in log.splitlines() if line.startswith('"')):
        if SEPARATOR_KERNEL in kernel["Kernel Name"]:
            yield total
            total = 0
        else:
            total += slow_instructions(kernel["Metric Value"])


def profile(ncu: str, program: Path) -> tuple[str, str]:
    """Returns the program's output and Nsight Compute's."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "counts.csv")
        options = ["--clock-control=none", "--csv", "--print-metric-instances=details"]
        options += [f"--metrics={METRIC}", f"--log-file={log}"]
        command = [ncu, *options, str(program), "--doubles"]
        result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        text = log.read_text() if log.exists() else ""
    if result.returncode != 0:
        sys.exit(f"Nsight Compute failed:\n{result.stdout}{text}")
    return result.stdout, text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="warpcv_perf, which benchmark.sh builds")
    parser.add_argument("--ncu", default="ncu", help="the path of Nsight Compute's command")
    arguments = parser.parse_args()
    output, log = profile(arguments.ncu, arguments.program)
    cases = re.findall(r"^case (\S+) (\d+)$", output, re.MULTILINE)
    counts = list(counts_of_calls(log))
    if not cases or len(counts) != len(cases):
        sys.exit(f"{len(cases)} calls were made, and {len(counts)} were profiled:\n{log}")

    print(f"{'Call':36}{'Instructions':>14}{'Doubles, us':>13}{'Memory, us':>12}{'Ratio':>7}")
    worst = 0.0
    for (name, traffic), count in zip(cases, counts, strict=True):
        doubles = 1e6 * count * CLOCKS_PER_INSTRUCTION / PROCESSORS / CLOCKS_PER_SECOND
        memory = 1e6 * int(traffic) / BYTES_PER_SECOND
        worst = max(worst, doubles / memory)
        print(f"{name:36}{count:14,}{doubles:13.2f}{memory:12.2f}{doubles / memory:7.2f}")
    return 0 if worst < MAX_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
