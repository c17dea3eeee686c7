"""What 1,000 records cost to compile with -O2, beside protoc-c's and barectf's output for them.

Our functions are inline, and cost little until they are used. So a second file asks for one copy of
each function that the peer's file defines: encoders for barectf, and decoders too for protoc-c.
protoc-c's work is done by libprotobuf-c, which is not counted. barectf's functions do more than
ours: they also write an id and move on from a full packet. The firmware group compares equal work.
"""

from pathlib import Path
from typing import Iterator

from harness import Bench, Cost, Row
from records import as_barectf, as_proto, as_records, numeric_records

TARGETS = 0
RECORD_COUNT = 1000
OUR_SOURCES = ["out/big_codec.c", "out/tracesmith.c"]


def write_user(bench: Bench, verbs: list[str]) -> None:
    names = (f"big_record{index}_{verb}" for index in range(RECORD_COUNT) for verb in verbs)
    table = "".join(f"    (Function){name},\n" for name in names)
    text = f'#include "big_codec.h"\ntypedef void (*Function)(void);\nFunction all[] = {{\n{table}}};\n'
    (bench.scratch / "user.c").write_text(text)


def build(bench: Bench, compiler: str, sources: list[str]) -> tuple[Cost, float]:
    """Gives the cost, and the KiB of code and data."""
    cost = bench.cost([compiler, "-O2", "-DNDEBUG", "-Iout", "-I.", "-c", *sources])
    objects = [Path(source).with_suffix(".o").name for source in sources]
    total = bench.output(["size", "--totals", *objects]).splitlines()[-1]
    return cost, int(total.split()[3]) / 1024


def source_size(bench: Bench, pattern: str) -> float:
    return sum(path.stat().st_size for path in bench.scratch.glob(pattern)) / 1024


def compiler_rows(bench: Bench, compiler: str) -> Iterator[Row]:
    name = compiler.partition("-")[0]
    for work, verbs, peer_name, peer_source in (
        ("encoders", ["encode"], "barectf", "barectf.c"),
        ("codecs", ["encode", "decode"], "protoc-c", "big.pb-c.c"),
    ):
        write_user(bench, verbs)
        ours, our_size = build(bench, compiler, ["user.c", *OUR_SOURCES])
        peer, peer_size = build(bench, compiler, [peer_source])
        work = f"{RECORD_COUNT:,} {work}, {name}"
        yield Row(f"compile {work}", ours.cpu_seconds, peer_name, peer.cpu_seconds, "s", None, ours.peak_bytes)
        yield Row(f"object code of {work}", our_size, peer_name, peer_size, "KiB")

    ours, peer = (
        bench.cost([compiler, "-O2", "-Iout", "-c", f"--include={header}", "-xc", "/dev/null"])
        for header in ("big_codec.h", "big.pb-c.h")
    )
    work = f"include the header of {RECORD_COUNT:,} records, {name}"
    yield Row(work, ours.cpu_seconds, "protoc-c", peer.cpu_seconds, "s", None, ours.peak_bytes)


def measure(bench: Bench) -> Iterator[Row]:
    records = numeric_records(RECORD_COUNT)
    (bench.scratch / "big.xml").write_text(as_records(records))
    (bench.scratch / "big.proto").write_text(as_proto(records))
    (bench.scratch / "big.yaml").write_text(as_barectf(records))
    bench.output([bench.tracesmith, "gen", "big.xml", "-o", "out"])
    bench.output(["protoc-c", "--c_out=.", "big.proto"])
    bench.output(["barectf", "generate", "big.yaml"])
    for peer_name, pattern in ("barectf", "barectf*.[ch]"), ("protoc-c", "big.pb-c.[ch]"):
        sizes = source_size(bench, "out/*.[ch]"), source_size(bench, pattern)
        yield Row(f"generated source, {RECORD_COUNT:,} records", sizes[0], peer_name, sizes[1], "KiB")
    for compiler in "gcc", "clang-19":
        yield from compiler_rows(bench, compiler)
