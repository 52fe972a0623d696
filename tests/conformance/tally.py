"""Runs OpenCV's test programs, and counts the cases that passed, failed and did not run."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def output_of(program: Path, data: Path, *flags: str) -> str:
    environment = {**os.environ, "OPENCV_TEST_DATA_PATH": str(data.resolve())}
    result = subprocess.run(
        [program.resolve(), *flags], env=environment, capture_output=True, text=True, check=False
    )
    return result.stdout + result.stderr


def count_cases(program: Path, data: Path, *flags: str) -> int:
    listing = output_of(program, data, "--gtest_list_tests", *flags)
    return len(re.findall(r"^  \w+(?:/\d+)?(?:  #.*)?$", listing, re.MULTILINE))


def tally(program: Path, data: Path, left_out: str, may_fail: set[str]) -> bool:
    """Whether every case that had to pass did. Those after a crash count as not run."""
    selection = f"--gtest_filter=*-{left_out}"
    listed = count_cases(program, data)
    wanted = count_cases(program, data, selection)
    log = output_of(program, data, selection)
    log_path = data / f"{program.name}.log"
    log_path.write_text(log)

    def cases(verdict: str) -> set[str]:
        return set(re.findall(rf"^\[ +{verdict} +\] (\S+\.[^\s,]+)", log, re.MULTILINE))

    # OpenCV's framework reports a skipped case as OK too.
    passed = len(cases("OK")) - log.count("[     SKIP ]")
    failed = len(cases("FAILED"))
    print(f"{program.name}: {passed} passed, {failed} failed, {listed - passed - failed} not run")
    if passed != wanted:
        print(f"  see {log_path}")
    return 0 < passed == wanted - len(cases("FAILED") & may_fail)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of pictures, which also gets the logs")
    parser.add_argument("programs", type=Path, nargs="+")
    parser.add_argument("--leave-out", default="", help="GoogleTest patterns, joined by colons")
    parser.add_argument("--may-fail", default="", help="names of cases, joined by colons")
    parser.add_argument("--jobs", type=int, default=1, help="how many programs run at once")
    arguments = parser.parse_args()
    may_fail = set(arguments.may_fail.split(":"))
    with ThreadPoolExecutor(arguments.jobs) as pool:
        verdicts = [
            pool.submit(tally, each, arguments.data, arguments.leave_out, may_fail)
            for each in arguments.programs
        ]
    return 0 if all(verdict.result() for verdict in verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
