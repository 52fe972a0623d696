"""Writes performance.md and its chart from the output of the benchmark programs."""

import argparse
from pathlib import Path
from string import Template

import blobs
import conditions
import dropin
import inference
import objects
import programs
import references
import training
from chart import draw_chart
from results import Case, MismatchError, read_results

VARIANTS = {
    *blobs.COMPARED,
    *blobs.FORMATS,
    *dropin.FAMILIES,
    *dropin.DETECTORS,
    *inference.FAMILIES,
    *conditions.VARIANTS,
    training.FAMILY,
}


def page_of(context: dict[str, str], variants: dict[str, list[Case]]) -> str:
    missing = VARIANTS - variants.keys()
    if missing:
        raise MismatchError("the results are not of a whole run, and lack", missing)
    return Template(Path(__file__).with_name("performance.md.in").read_text()).substitute(
        context
        | dropin.dropin_fields(variants)
        | blobs.blob_fields(variants)
        | inference.inference_fields(variants)
        | training.training_fields(variants)
        | conditions.condition_fields(variants)
        | references.reference_fields(variants)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the folder that scripts/benchmark.sh fills")
    parser.add_argument("docs", type=Path, help="the folder to write to")
    arguments = parser.parse_args()

    context, variants = read_results(arguments.results / "calls.json")
    context |= objects.object_fields(arguments.results)
    try:
        page = page_of(context | programs.program_fields(arguments.results), variants)
    except MismatchError as error:
        parser.error(str(error))
    (arguments.docs / "performance.md").write_text(page)
    draw_chart(variants["fp32"], context["gpu"], arguments.docs / "performance.svg")
    print(f"Wrote {arguments.docs / 'performance.md'}")


if __name__ == "__main__":
    main()
