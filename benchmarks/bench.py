#!/usr/bin/env python3
"""Measures Spry beside its peers. The exit status is 1 if a bar is missed."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import compile_cost
import glsl
import growth
import interfaces
import linking
import report
import run_time
from chart import chart
from harness import Bench, Failure, Results, log

ROOT = Path(__file__).resolve().parent.parent
PARTS = {
    "large": compile_cost.large_files,
    "small": compile_cost.small_files,
    "entry": compile_cost.one_kernel,
    "vulkan": compile_cost.for_vulkan,
    "in-process": compile_cost.in_process,
    "llvm-text": compile_cost.from_llvm_text,
    "mlir-text": compile_cost.from_mlir_text,
    "memory": compile_cost.peak_memory,
    "sizes": compile_cost.sizes,
    "kernels": run_time.emitted_code,
    "glsl": glsl.beside_glsl,
    "growth": growth.worst_growth,
    "mlir-api": interfaces.mlir_api,
    "tablegen": interfaces.tablegen,
    "linking": linking.library_cost,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*PARTS], help=f"some of: {', '.join(PARTS)}")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--runs", type=int, default=5, help="how often each figure is measured")
    parser.add_argument("--shape", default="", help="only the shapes whose names hold this")
    parser.add_argument("--keep", type=Path, help="a folder to leave the generated files in")
    parser.add_argument("--write", action="store_true", help="update the figures in the docs")
    args = parser.parse_args()
    if not set(args.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    if args.write and (set(args.parts) != set(PARTS) or args.shape):
        parser.error("--write needs every part and shape, so that the figures are of one run")
    if "SPRY_CACHE" not in os.environ:
        parser.error("run `make bench`, or source scripts/env.sh first")
    return args


def write_docs(results: Results) -> None:
    docs = ROOT / "docs"
    report.write_figures(docs / "performance.md", report.comparison(results))
    (docs / "performance.svg").write_text(chart([row for row in results.rows if row.most < 1]))
    for page, lines in results.tables.items():
        report.write_figures(docs / f"{page}.md", report.table(lines))
    headline = next(row for row in results.rows if row.name == compile_cost.HEADLINE)
    report.write_headline(ROOT / "README.md", headline)


def measure(bench: Bench, parts: list[str]) -> Results:
    """Prints what it has measured, even if a part fails."""
    results, start = Results(), time.monotonic()
    try:
        for part in (part for part in PARTS if part in parts):
            log(f"{part}, after {time.monotonic() - start:.0f} s")
            PARTS[part](bench, results)
    except Failure as failure:
        sys.exit(f"bench: {failure}")
    finally:
        for lines in results.tables.values():
            print(report.table(lines), end="\n\n")
        if results.rows:
            print(report.comparison(results))
    return results


def main() -> int:
    args = parse_arguments()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (args.keep or Path(temporary)).resolve()
        scratch.mkdir(parents=True, exist_ok=True)
        cache = Path(os.environ["SPRY_CACHE"])
        bench = Bench(args.build.resolve(), cache, scratch, args.runs, args.shape)
        results = measure(bench, args.parts)
    if args.write:
        write_docs(results)
    return 0 if all(row.is_met() for row in results.rows) else 1


if __name__ == "__main__":
    sys.exit(main())
