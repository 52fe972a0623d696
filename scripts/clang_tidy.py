"""Runs clang-tidy over a build's sources.

Clang cannot parse every CUDA release's headers as CUDA, so kernel files are checked as the emulator
compiles them: as C++. Most of a file's time goes on the system's headers, so the files of a folder
are joined and checked as one. If that finds anything, they are checked again one by one. What was
found clean is remembered, by a digest of everything that clang-tidy reads.
"""

import argparse
import hashlib
import json
import re
import shlex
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
            flags = command["command"].replace("-isystem=", "-isystem ")
            includes = re.findall(r"(?<= )(?:-I|-isystem )\S+", flags)
            borrowed = emulated["command"].replace(emulated["file"], source)
            host[source] = {**command, "command": " ".join([borrowed, *includes])}
    ours = [c for c in host.values() if Path(c["file"]).is_relative_to(ROOT)]
    return [c for c in ours if not Path(c["file"]).is_relative_to(build)]


def batches_of(commands: list[Command]) -> list[list[Command]]:
    """Files of one folder that are compiled alike, the largest batch first. Where a folder has only
    a few such files, they join those of its sibling folders."""

    def place_of(command: Command) -> tuple[Path, str]:
        return Path(command["file"]).parent, command["command"].split(" -o ")[0]

    sizes = Counter(map(place_of, commands))
    batches: dict[tuple[Path, str], list[Command]] = {}
    for command in commands:
        folder, flags = place = place_of(command)
        if (
            Path(command["file"]).name.startswith(("backend_", "quirks_"))
            or folder.name == "samples"
        ):
            # These define the same functions.
            place = Path(command["file"]), flags
        elif sizes[place] <= 4:
            place = folder.parent, flags
        batches.setdefault(place, []).append(command)
    return sorted(batches.values(), key=len, reverse=True)


def joined_text(sources: list[Path]) -> str:
    """Each file's private names get a namespace of their own, and no include is repeated."""
    included: set[str] = set()
    parts = []
    # A file that opens a namespace makes names ambiguous for those after it.
    opened = ("using namespace cv::warpcv;", "using namespace cv;")
    texts = sorted(map(Path.read_text, sources), key=lambda text: [use in text for use in opened])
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


def digest_of(command: Command, settings: bytes) -> str:
    """The same for any checkout. The preprocessor keeps comments and macros for it."""
    flags = re.sub(r" -o \S+ | -c ", " ", command["command"])
    words = [*shlex.split(flags), "-E", "-C", "-dD", "-dI"]
    text = subprocess.run(words, cwd=command["directory"], capture_output=True, check=False).stdout
    # It squeezes white space, which a few checks look at.
    own = dict.fromkeys(
        re.findall(rb'^# \d+ "(' + re.escape(bytes(ROOT)) + rb'/[^"]*[^/"])"', text, re.M)
    )
    read = [settings, flags.encode(), text, *(Path(name.decode()).read_bytes() for name in own)]
    return hashlib.sha256(b"\0".join(read).replace(bytes(ROOT), b"")).hexdigest()


def settings_of_lint() -> bytes:
    version = subprocess.check_output(["clang-tidy", "--version"])
    listing = subprocess.check_output(["git", "ls-files", "*.clang-tidy"], cwd=ROOT, text=True)
    files = [Path(__file__), *(ROOT / name for name in listing.split())]
    return version + b"".join(file.read_bytes() for file in files)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", type=Path, nargs="+", help="build folders with the emulator on")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--cache", type=Path, required=True, help="a folder for clean digests")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    settings = settings_of_lint()

    builds = [build.resolve() for build in arguments.builds]
    database = builds[0] / "clang-tidy"
    # Each file is checked once, as the first build that has it compiles it.
    commands = list({c["file"]: c for b in reversed(builds) for c in host_commands(b)}.values())
    batches = batches_of(commands)
    joined = [join(batch, database) if len(batch) > 1 else batch[0] for batch in batches]
    (database / "compile_commands.json").write_text(
        json.dumps(list({c["file"]: c for c in commands + joined}.values()))
    )

    def findings(command: Command) -> str:
        stamp = arguments.cache / digest_of(command, settings)
        if stamp.exists():
            return ""
        tidy = ["clang-tidy", "--quiet", "-p", str(database), command["file"]]
        if command["file"].endswith(".cu"):
            # It is for types that are costly to copy, which kernels lack, and doubles their time.
            tidy.append("--checks=-performance-unnecessary-value-param")
        result = subprocess.run(tidy, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            return f"{result.stdout}{result.stderr}\n"
        stamp.touch()
        return ""

    with ThreadPoolExecutor(arguments.jobs) as pool:
        suspects = []
        for batch, found in zip(batches, pool.map(findings, joined), strict=False):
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
