"""`gen` on records of 8 fields, beside protoc-c on the same messages."""

import itertools
from typing import Iterator

from harness import Bench, Row, race
from records import as_proto, as_records, numeric_records

TARGETS = 1


def write_schemas(bench: Bench, record_count: int) -> None:
    records = numeric_records(record_count)
    (bench.scratch / "big.xml").write_text(as_records(records))
    (bench.scratch / "big.proto").write_text(as_proto(records))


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
            rounds={10: 51, 1000: 11, 10000: 3}[count],
        )
        times = 1e3 * ours.wall_seconds, 1e3 * peer.wall_seconds
        work = f"gen, {count:,} records of 8 fields"
        yield Row(work, times[0], "protoc-c", times[1], "ms", target, ours.peak_bytes)
