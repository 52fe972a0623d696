"""Runs clang-tidy over a build's sources.

Clang cannot parse every CUDA release's headers as CUDA, so kernel files are checked as the emulator
compiles them: as C++.
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Command = dict[str, str]


def is_ours(source: Path, build: Path) -> bool:
    return source.is_relative_to(Path(__file__).resolve().parents[1]) and not source.is_relative_to(
        build
    )


def host_commands(build: Path) -> list[Command]:
    """One host-compiler command for each source file of the project."""
    commands: list[Command] = json.loads((build / "compile_commands.json").read_text())
    host = {c["file"]: c for c in commands if "nvcc" not in c["command"].split()[0]}
    emulated = next(c for c in host.values() if c["file"].endswith(".cu"))
    for command in commands:
        source = command["file"]
        if source not in host:
            includes = [word for word in command["command"].split() if word.startswith("-I")]
            borrowed = emulated["command"].replace(emulated["file"], source)
            host[source] = {**command, "command": " ".join([borrowed, *includes])}
    return [c for c in host.values() if is_ours(Path(c["file"]), build)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the emulator on")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()

    build = arguments.build.resolve()
    commands = host_commands(build)
    database = build / "clang-tidy"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(commands))

    def passes(command: Command) -> bool:
        tidy = ["clang-tidy", "--quiet", "-p", str(database), command["file"]]
        result = subprocess.run(tidy, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout, result.stderr, flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(arguments.jobs) as pool:
        clean = list(pool.map(passes, commands))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} files are clean")
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
