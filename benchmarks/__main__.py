"""Prints the figures as one Markdown table."""

import argparse
import sys
import time
from importlib import import_module
from pathlib import Path

from benchmarks.scales import SCALES

PARTS = (
    "browser",
    "touches",
    "pages",
    "commands",
    "transfers",
    "long_writes",
    "endless",
    "live",
    "library",
    "scores",
    "comparison",
    "recognition",
)


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="default: all")
    parser.add_argument(
        "--scale",
        choices=SCALES,
        default="full",
        help="quick takes fewer samples of the same sizes; smoke only shows that a part runs",
    )
    parser.add_argument("--photos", type=Path, metavar="DIRECTORY", help="labelled photos, for recognition")
    arguments = parser.parse_args()
    if "recognition" in arguments.parts and not arguments.photos:
        parser.error("recognition needs --photos DIRECTORY")
    return arguments


def measure_part(part, arguments):
    if part == "recognition" and not arguments.photos:
        return [("All figures", "not measured: no --photos directory", "")]
    module = import_module(f"benchmarks.{part}")
    return module.measure(arguments.photos if part == "recognition" else SCALES[arguments.scale])


def main():
    arguments = parse_arguments()
    print("| What | Measured | Target |\n|---|---|---|")
    for part in arguments.parts or PARTS:
        print(f"| **{part.replace('_', ' ').capitalize()}** | | |", flush=True)
        start = time.monotonic()
        for row in measure_part(part, arguments):
            print(f"| {' | '.join(row)} |", flush=True)
        print(f"{part} took {time.monotonic() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
