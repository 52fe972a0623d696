"""Runs a script that uses cv2.cuda on WarpCV."""

import argparse
import runpy
import sys
from pathlib import Path

from . import install


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m warpcv", description=__doc__)
    parser.add_argument("-m", dest="is_module", action="store_true", help="run a module instead")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the script and its arguments")
    options = parser.parse_args()
    if not options.command:
        parser.error("name the script to run")
    script = options.command[0]
    if not options.is_module and not Path(script).exists():
        parser.error(f"there is no file {script!r}")

    install()
    sys.argv = options.command
    if options.is_module:
        runpy.run_module(script, run_name="__main__", alter_sys=True)
    else:
        sys.path[0] = str(Path(script).resolve().parent)
        runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    main()
