"""Reviewing 100 changes to a schema of 1,000 records, against generating its code."""

import json
import random
import shutil
from typing import Iterator

from harness import Bench, CannotRun, Cost, Row, race

TARGETS = 1
RECORD_COUNT = 1000
CHANGE_COUNT = 100
TYPES = ["u8", "u16", "u32", "u64", "i32", "i64", "f32", "f64"]

Fields = list[tuple[str, str]]


def schema_text(records: list[Fields]) -> str:
    lines = ['<schema name="large" version="1.0.0">']
    for number, fields in enumerate(records):
        lines.append(f'  <record name="r{number}">')
        lines += [f'    <field name="{name}" type="{type_}"/>' for name, type_ in fields]
        lines.append("  </record>")
    return "\n".join([*lines, "</schema>", ""])


def changed(fields: Fields, kind: int) -> Fields:
    """A field retyped, renamed, added, removed or moved."""
    first, (name, type_), rest = fields[:3], fields[3], fields[4:]
    return [
        [*first, (name, "u24"), *rest],
        [*first, ("renamed", type_), *rest],
        [*first, ("added", "u32"), (name, type_), *rest],
        [*first, *rest],
        [*first, *rest, (name, type_)],
    ][kind % 5]


def measure(bench: Bench) -> Iterator[Row]:
    rng = random.Random(1)
    old = [[(f"f{i}", rng.choice(TYPES)) for i in range(8)] for _ in range(RECORD_COUNT)]
    new = list(old)
    for kind, number in enumerate(rng.sample(range(RECORD_COUNT), CHANGE_COUNT)):
        new[number] = changed(old[number], kind)
    (bench.scratch / "old.xml").write_text(schema_text(old))
    (bench.scratch / "new.xml").write_text(schema_text(new))

    diff = [str(bench.tracesmith), "diff", "old.xml", "new.xml"]
    report = json.loads(bench.output([*diff, "--level", "none", "--format", "json"]))
    if len(report["findings"]) != CHANGE_COUNT:
        raise CannotRun(f"diff found {len(report['findings'])} of {CHANGE_COUNT} changes")

    def generate() -> Cost:
        shutil.rmtree(bench.scratch / "out", ignore_errors=True)
        return bench.cost([bench.tracesmith, "gen", "new.xml", "-o", "out"])

    ours, peer = race(lambda: bench.cost(diff, status=1), generate, rounds=15)
    yield Row(
        "diff, 1,000 records with 100 changes",
        ours.wall_seconds * 1000,
        "tracesmith gen",
        peer.wall_seconds * 1000,
        "ms",
        target=1,
        peak_bytes=ours.peak_bytes,
    )
