"""`gen` on records of 8 fields, beside protoc-c on the same messages."""

import itertools
from typing import Iterator

from harness import Bench, Row, race

TARGETS = 1
TYPES = [
    ("u64", "fixed64"),
    ("u32", "fixed32"),
    ("u16", "uint32"),
    ("i32", "sfixed32"),
    ("f64", "double"),
    ("u8", "uint32"),
    ("i64", "sfixed64"),
    ("f32", "float"),
]


def write_schemas(bench: Bench, record_count: int) -> None:
    xml = ['<schema name="big" version="1.0.0">']
    proto = ['syntax = "proto3";', "package big;"]
    for record in range(record_count):
        xml.append(f'  <record name="record{record}">')
        proto.append(f"message Record{record} {{")
        for field in range(8):
            ours, theirs = TYPES[(record + field) % len(TYPES)]
            xml.append(f'    <field name="field{field}" type="{ours}"/>')
            proto.append(f"  {theirs} field{field} = {field + 1};")
        xml.append("  </record>")
        proto.append("}")
    (bench.scratch / "big.xml").write_text("\n".join([*xml, "</schema>"]))
    (bench.scratch / "big.proto").write_text("\n".join(proto))


def measure(bench: Bench) -> Iterator[Row]:
    runs = itertools.count()

    def empty_folder() -> str:
        folder = bench.scratch / f"out{next(runs)}"
        folder.mkdir()
        return folder.name

    for count, target in ((10, None), (1000, 2), (10000, None)):
        write_schemas(bench, count)
        ours, peer = race(
            lambda: bench.cost([bench.tracesmith, "gen", "big.xml", "-o", empty_folder()]),
            lambda: bench.cost(["protoc-c", f"--c_out={empty_folder()}", "big.proto"]),
            rounds=3 if count > 1000 else 11,
        )
        times = 1e3 * ours.wall_seconds, 1e3 * peer.wall_seconds
        work = f"gen, {count:,} records of 8 fields"
        yield Row(work, times[0], "protoc-c", times[1], "ms", target, ours.peak_bytes)
