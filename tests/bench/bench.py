#!/usr/bin/python3
"""Measures Tracesmith beside its peers, and says which speed targets are met."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

from harness import Bench, CannotRun, Growth, Row

HERE = Path(__file__).resolve().parent
ROW_HEADING = (
    f"{'work':<48} {'ours':>9} {'':<3} {'peer':>9} {'':<26} {'ratio':>8}  {'target':<12} {'peak':>9}"
)
GROWTH_HEADING = (
    f"{'work':<24} {'tiny':>19} {'usual':>19} {'large':>19} {'input':>9}"
    f"  {'input':>6} {'CPU':>6} {'peak':>6}"
)
# Caches and noise make a linear job's factor stray this far above its input's.
GROWTH_ALLOWANCE = 1.4


def mebibytes(size_bytes: int) -> str:
    return f"{size_bytes / 2**20:.1f} MiB"


def show_growth(growth: Growth) -> None:
    _, usual, large = growth.costs
    size = growth.input_bytes[2] / growth.input_bytes[1]
    cpu, peak = large.cpu_seconds / usual.cpu_seconds, large.peak_bytes / usual.peak_bytes
    cells = (f"{c.wall_seconds:7.3f} s {mebibytes(c.peak_bytes):>9}" for c in growth.costs)
    verdict = "  GROWS FASTER THAN ITS INPUT" if max(cpu, peak) > size * GROWTH_ALLOWANCE else ""
    print(
        f"{growth.work:<24} {' '.join(cells)} {mebibytes(growth.input_bytes[2]):>9}"
        f"  {size:5.1f}x {cpu:5.1f}x {peak:5.1f}x{verdict}",
        flush=True,
    )


def show_row(row: Row) -> bool:
    is_met = row.target is not None and row.ratio >= row.target
    verdict = "" if row.target is None else f"{row.target:g}x {'met' if is_met else 'MISSED'}"
    peak = "" if row.peak_bytes is None else mebibytes(row.peak_bytes)
    print(
        f"{row.work:<48} {row.ours:>9.4g} {row.unit:<3} {row.peer:>9.4g} {row.unit:<3} "
        f"{row.peer_name:<22} {row.ratio:>7.2f}x  {verdict:<12} {peak:>9}",
        flush=True,
    )
    return is_met


def main() -> None:
    groups = sorted(path.stem.removesuffix("_rows") for path in HERE.glob("*_rows.py"))
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(groups))
    parser.add_argument("--doxygen", type=Path, help="the Doxygen to compare with")
    parser.add_argument("--corpus", action="append", default=[], metavar="NAME=DIR")
    parser.add_argument("--tracesmith", type=Path, default=HERE.parents[1] / "build/tracesmith")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(groups):
        parser.error(f"unknown group {unknown.pop()}; use {', '.join(groups)}")
    pairs = (corpus.partition("=") for corpus in arguments.corpus)
    corpora = {name: Path(path).resolve() for name, _, path in pairs}

    heading = ""
    met = total = 0
    for group in arguments.groups or groups:
        module = importlib.import_module(f"{group}_rows")
        total += module.TARGETS
        with tempfile.TemporaryDirectory(prefix="tracesmith-bench-") as scratch:
            os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
            program = arguments.tracesmith.resolve()
            bench = Bench(program, HERE.parents[1], Path(scratch), arguments.doxygen, corpora)
            try:
                for row in module.measure(bench):
                    wanted = ROW_HEADING if isinstance(row, Row) else GROWTH_HEADING
                    if heading != wanted:
                        print(heading := wanted)
                    if isinstance(row, Row):
                        met += show_row(row)
                    else:
                        show_growth(row)
            except (CannotRun, FileNotFoundError) as problem:
                print(f"{group}: could not run: {problem}", flush=True)
    print(f"{met} of {total} targets met")


if __name__ == "__main__":
    main()
