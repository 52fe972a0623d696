"""Gathers the manual's C++ snippets into two sources, and checks the syntax of its Python ones.

A snippet is the body of a function, which may use the names in context.hpp. A line
`<!-- given: declarations -->` before it adds names, and `<!-- given: a file -->` makes it a file.
"""

import argparse
import ast
import re
from pathlib import Path

BLOCK = re.compile(r"^(?:<!-- given: ([^\n]*) -->\n)?```(cpp|python)\n(.*?)^```$", re.M | re.S)
# What cannot stand in a function.
OUTSIDE = re.compile(r"^#include [^\n]*|^struct .*?^};", re.M | re.S)
PREAMBLE = '#include "docs/context.hpp"\n'
CUDA_PREAMBLE = """#include <opencv2/cudev/functional/functional.hpp>
#include <opencv2/cudev/ptr2d/gpumat.hpp>
#include <opencv2/warpcv/functors.cuh>
"""


def as_source(code: str, given: str, page: Path, line: int) -> str:
    place = f'#line {line} "{page}"\n'
    if given == "a file":
        return place + code
    outside = "".join(f"{part}\n" for part in OUTSIDE.findall(code))
    body = OUTSIDE.sub(lambda part: "\n" * part[0].count("\n"), code)
    name = f"{page.stem}{line}".replace("-", "_")
    return f"{outside}namespace manual {{ void {name}() {{ {given}\n{{\n{place}{body}}} }} }}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for snippets.cpp and snippets.cu")
    parser.add_argument("pages", type=Path, nargs="+")
    arguments = parser.parse_args()

    sources = {"cpp": PREAMBLE, "cu": CUDA_PREAMBLE + PREAMBLE}
    for page in arguments.pages:
        text = page.read_text()
        for block in BLOCK.finditer(text):
            given, language, code = block.groups("")
            line = text.count("\n", 0, block.start(3)) + 1
            if language == "python":
                ast.parse("\n" * (line - 1) + code, str(page))
            else:
                sources["cu" if "__device__" in code else "cpp"] += as_source(
                    code, given, page, line
                )
    for suffix, source in sources.items():
        (arguments.folder / f"snippets.{suffix}").write_text(source)


if __name__ == "__main__":
    main()
