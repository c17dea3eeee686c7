#!/usr/bin/python3
"""Measures Tracesmith beside its peers, and says which speed targets are met."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

from harness import Bench, CannotRun, Row

HERE = Path(__file__).resolve().parent


def show(row: Row) -> bool:
    is_met = row.target is not None and row.ratio >= row.target
    verdict = "" if row.target is None else f"{row.target:g}x {'met' if is_met else 'MISSED'}"
    peak = "" if row.peak_bytes is None else f"{row.peak_bytes / 2**20:.0f} MiB"
    print(
        f"{row.work:<48} {row.ours:>9.4g} {row.unit:<3} {row.peer:>9.4g} {row.unit:<3} "
        f"{row.peer_name:<22} {row.ratio:>7.2f}x  {verdict:<12} {peak:>8}",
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

    print(f"{'work':<48} {'ours':>9} {'':<3} {'peer':>9} {'':<26} {'ratio':>8}  {'target':<12} {'peak':>8}")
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
                    met += show(row)
            except (CannotRun, FileNotFoundError) as problem:
                print(f"{group}: could not run: {problem}", flush=True)
    print(f"{met} of {total} targets met")


if __name__ == "__main__":
    main()
