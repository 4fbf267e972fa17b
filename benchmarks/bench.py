#!/usr/bin/env python3
"""Measures Spry beside its peers. The exit status is 1 if a target is missed."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import compile_cost
import glsl
import linear
import report
import run_time
from chart import chart
from harness import Bench, Failure, Results
from shapes import SHAPES

DOCS = Path(__file__).resolve().parent.parent / "docs"
COMPARISONS = {
    "bitcode": compile_cost.from_bitcode,
    "text": compile_cost.from_text,
    "kernels": run_time.emitted_code,
    "glsl": glsl.beside_glsl,
    "library": compile_cost.library_size,
}
PARTS = [*COMPARISONS, "linear"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"some of: {', '.join(PARTS)}")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--runs", type=int, default=5, help="how often each figure is measured")
    parser.add_argument("--shape", default="", help="only the shapes whose names hold this")
    parser.add_argument("--keep", type=Path, help="a folder to leave the generated files in")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    args = parser.parse_args()
    args.shapes = [shape for shape in SHAPES if args.shape in shape.name]
    if not set(args.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if not args.shapes:
        parser.error(f"the shapes are: {', '.join(shape.name for shape in SHAPES)}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if args.write and (set(args.parts) != set(PARTS) or args.shape):
        parser.error("--write needs every part and shape, so that the figures are of one run")
    if "SPRY_CACHE" not in os.environ:
        parser.error("run `make bench`, or source scripts/env.sh first")
    return args


def measure(bench: Bench, args: argparse.Namespace) -> bool:
    """Prints the figures, and returns whether they meet every target."""
    results = Results()
    for part, compare in COMPARISONS.items():
        if part in args.parts:
            print(f"bench: {part}", file=sys.stderr)
            compare(bench, results)
    results.notes.append(report.machine(bench.runs))
    if results.rows:
        print(report.comparison(results), end="\n\n", flush=True)

    shapes = {}
    if "linear" in args.parts:
        print("bench: linear", file=sys.stderr)
        shapes = linear.growths(bench, args.shapes)
        print(report.linearity(shapes))

    if args.write:
        sections = {"comparison": report.comparison(results), "linear": report.linearity(shapes)}
        report.replace_sections(DOCS / "performance.md", sections)
        (DOCS / "performance.svg").write_text(chart([row for row in results.rows if row.most < 1]))
    is_linear = all(growth.is_met() for growths in shapes.values() for growth in growths)
    return is_linear and all(row.is_met() for row in results.rows)


def main() -> int:
    args = parse_arguments()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = args.keep or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        bench = Bench(args.build.resolve(), Path(os.environ["SPRY_CACHE"]), scratch, args.runs)
        try:
            return 0 if measure(bench, args) else 1
        except Failure as failure:
            sys.exit(f"bench: {failure}")


if __name__ == "__main__":
    sys.exit(main())
