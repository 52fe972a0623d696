"""Runs clang-tidy over a build's sources.

Clang cannot parse every CUDA release's headers as CUDA, so kernel files are checked as the emulator
compiles them: as C++. Most of a file's time goes on the system's headers, so the files of a folder
are joined and checked as one. If that finds anything, they are checked again one by one.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

Command = dict[str, str]


def host_commands(build: Path) -> list[Command]:
    """One host-compiler command for each source file of the project."""
    commands: list[Command] = json.loads((build / "compile_commands.json").read_text())
    for command in commands:
        # Precompiled headers are the compiler's own. Only the emulator's must still come first.
        first = " -include emulator/cuda_on_host.hpp" if command["file"].endswith(".cu") else ""
        command["command"] = re.sub(r" -include \S+/cmake_pch.hxx", first, command["command"])
    host = {c["file"]: c for c in commands if "nvcc" not in c["command"].split()[0]}
    emulated = next(c for c in host.values() if c["file"].endswith(".cu"))
    for command in commands:
        source = command["file"]
        if source not in host:
            includes = [word for word in command["command"].split() if word.startswith("-I")]
            borrowed = emulated["command"].replace(emulated["file"], source)
            host[source] = {**command, "command": " ".join([borrowed, *includes])}
    ours = [c for c in host.values() if Path(c["file"]).is_relative_to(ROOT)]
    return [c for c in ours if not Path(c["file"]).is_relative_to(build)]


def batches_of(commands: list[Command]) -> list[list[Command]]:
    """Files of one folder that are compiled alike, the largest batch first. Where a folder has only
    one or two such files, they join those of its sibling folders."""

    def place_of(command: Command) -> tuple[Path, str]:
        return Path(command["file"]).parent, command["command"].split(" -o ")[0]

    sizes = Counter(map(place_of, commands))
    batches: dict[tuple[Path, str], list[Command]] = {}
    for command in commands:
        folder, flags = place = place_of(command)
        batches.setdefault(place if sizes[place] > 2 else (folder.parent, flags), []).append(
            command
        )
    return sorted(batches.values(), key=len, reverse=True)


def joined_text(sources: list[Path]) -> str:
    """Each file's private names get a namespace of their own, and no include is repeated."""
    included: set[str] = set()
    parts = []
    # A file that opens WarpCV's namespace makes the CPU's functions ambiguous for those after it.
    texts = sorted(
        map(Path.read_text, sources), key=lambda text: "using namespace cv::warpcv;" in text
    )
    for index, text in enumerate(texts):
        text = re.sub(
            r"^namespace \{$", rf"inline namespace file{index} {{ \g<0>", text, flags=re.M
        )
        text = re.sub(r"^\} // namespace$", "} }", text, flags=re.M)
        lines = text.splitlines()
        parts += [line for line in lines if line not in included]
        included.update(line for line in lines if line.startswith("#include"))
    return "\n".join(parts) + "\n"


def join(batch: list[Command], folder: Path) -> Command:
    """Writes the batch as one file, in a copy of its place in the tree."""
    first = Path(batch[0]["file"])
    source = folder / first.relative_to(ROOT)
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(joined_text([Path(command["file"]) for command in batch]))
    for parent in first.relative_to(ROOT).parents:
        if (ROOT / parent / ".clang-tidy").exists():
            shutil.copy(ROOT / parent / ".clang-tidy", folder / parent)
    flags = batch[0]["command"].replace(f"-c {first}", f"-iquote {first.parent} -c {source}")
    return {**batch[0], "file": str(source), "command": flags}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the emulator on")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()

    build = arguments.build.resolve()
    database = build / "clang-tidy"
    commands = host_commands(build)
    batches = batches_of(commands)
    joined = [join(batch, database) if len(batch) > 1 else batch[0] for batch in batches]
    (database / "compile_commands.json").write_text(
        json.dumps(list({c["file"]: c for c in commands + joined}.values()))
    )

    def findings(command: Command) -> str:
        tidy = ["clang-tidy", "--quiet", "-p", str(database), command["file"]]
        result = subprocess.run(tidy, capture_output=True, text=True, check=False)
        return "" if result.returncode == 0 else f"{result.stdout}{result.stderr}\n"

    with ThreadPoolExecutor(arguments.jobs) as pool:
        suspects = []
        for batch, found in zip(batches, pool.map(findings, joined)):
            if found:
                first_error = next((line for line in found.splitlines() if "error" in line), "")
                print(f"Checking {len(batch)} files one by one, after {first_error}", flush=True)
                suspects += batch
        failures = [found for found in pool.map(findings, suspects) if found]
    print(*failures, sep="", end="")
    print(f"clang-tidy: {len(commands) - len(failures)} of {len(commands)} files are clean")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
