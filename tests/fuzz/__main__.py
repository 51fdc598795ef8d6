"""Runs each fuzzer for a given time: `python -m tests.fuzz --seconds 60 [cards ...]`."""

import argparse
import os
import sys
from pathlib import Path

import pytest

from tests.fuzz.runner import SECONDS_VARIABLE


def main():
    paths = {
        path.stem.removeprefix("test_"): path for path in sorted(Path(__file__).parent.glob("test_*.py"))
    }
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="duration of each fuzzer (default: 30)")
    parser.add_argument("parsers", nargs="*", choices=list(paths), help="default: all")
    options = parser.parse_args()
    os.environ[SECONDS_VARIABLE] = str(options.seconds)
    return pytest.main(["-q", "-s", "--tb=short", *(str(paths[name]) for name in options.parsers or paths)])


if __name__ == "__main__":
    sys.exit(main())
