"""Writes the binding's tables of docstrings and constants, from the headers that declare them."""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

# The enumerations of OpenCV's own that WarpCV's functions take, since a program may have no cv2.
OPENCV_ENUMS = (
    "BorderTypes|CmpTypes|ColorConversionCodes|DftFlags|FeatureSet|GemmFlags|InterpolationFlags|"
    "MorphTypes|NormTypes|ReduceTypes|TemplateMatchModes|ThresholdTypes"
)
OPENCV_HEADERS = ("core.hpp", "core/base.hpp", "core/cuda.hpp", "imgproc.hpp")
DEPTHS = ("CV_8U", "CV_8S", "CV_16U", "CV_16S", "CV_32S", "CV_32F", "CV_64F", "CV_16F")

# A class or struct, the end of one, a comment with the declaration after it, or a commented field.
DECLARATION = re.compile(
    r"^(?:class|struct) (?:CV_EXPORTS )?(?P<scope>\w+)[^;{]*\{"
    r"|(?P<end>^\};)"
    r"|/\*\*(?P<comment>(?:(?!\*/).)*)\*/\s*(?=(?P<declared>[^;{(=]*))"
    r"|(?P<field>\w+)(?:\[\d+\])?(?: = [^;\n]*)?; *//!< (?P<remark>[^\n]*)",
    re.M | re.S,
)


def plain(comment: str) -> str:
    text = re.sub(r"^ *\* ?", "", comment.strip(), flags=re.M)
    text = re.sub(r"^@param (\w+)", r"\1:", text, flags=re.M)
    text = text.replace("@return", "Returns:").replace("@throws cv::Exception", "Raises an error")
    return (
        re.sub(r"#(?=\w)", "", text)
        .replace("warpcv::", "")
        .replace("noArray()", "None")
        .replace("cv::cuda", "cv2.cuda")
        .replace("cv::", "cv2.")
        .replace("::", ".")
    )


def docstrings(header: str) -> Iterator[tuple[str, str]]:
    scope = ""
    for found in DECLARATION.finditer(header):
        if found["scope"] or found["end"]:
            scope = f"{found['scope']}." if found["scope"] else ""
        elif found["field"]:
            yield scope + found["field"], plain(found["remark"])
        elif not found["comment"].lstrip().startswith("@"):
            names = re.findall(r"\w+", re.sub(r" : .*", "", found["declared"], flags=re.S))
            if names:
                yield scope + names[-1], plain(found["comment"])


def constants(header: str, enums: str) -> Iterator[str]:
    code = re.sub(r"/\*.*?\*/|//[^\n]*|^\s*#[^\n]*", "", header, flags=re.M | re.S)
    for body in re.findall(rf"\benum +(?:{enums})\s*\{{(.*?)\}}", code, re.S):
        yield from re.findall(r"(?:^|,)\s*(\w+)", body)
    yield from re.findall(r"^constexpr int ([A-Z]\w+)", code, re.M)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the folder to write to")
    parser.add_argument("headers", type=Path, help="WarpCV's folder of public headers")
    parser.add_argument("opencv", type=Path, nargs="+", help="OpenCV's include folders")
    arguments = parser.parse_args()

    own = [path.read_text() for path in sorted(arguments.headers.glob("*.hpp"))]
    comments: dict[str, str] = {}
    for header in own:
        for name, text in docstrings(header):
            comments.setdefault(name, text)
    # The header describes these as a group.
    for name, plain_name in re.findall(r"\b((\w+?)(?:WithScalar|_with_scalar))\(", "".join(own)):
        comments[name] = f"Acts as {plain_name}, with a number for each channel as `src2`."
    rows = (f'{{"{name}", {json.dumps(text)}}},\n' for name, text in comments.items())
    (arguments.output / "docstrings.inc").write_text("".join(rows))

    # A class binds its own Flags, and NVIDIA's hardware flow is not bound at all.
    enums = r"(?!Flags|NVIDIA_)\w+"
    names = {*DEPTHS, *(name for header in own for name in constants(header, enums))}
    for path in (
        folder / "opencv2" / name for folder in arguments.opencv for name in OPENCV_HEADERS
    ):
        if path.exists():
            names.update(constants(path.read_text(errors="replace"), OPENCV_ENUMS))
    rows = (f'{{"{name}", {name}}},\n' for name in sorted(names))
    (arguments.output / "constants.inc").write_text("".join(rows))


if __name__ == "__main__":
    main()
