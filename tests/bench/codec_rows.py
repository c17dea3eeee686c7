"""The generated encoders and decoders, beside barectf, libarmnn and babeltrace2."""

import statistics
import subprocess
from pathlib import Path
from typing import Iterator

from harness import Bench, CannotRun, Row, race

TARGETS = 4
SOURCES = Path(__file__).resolve().parent / "codec"
FLAGS = ["-O2", "-flto", "-I.", "-Iout", f"-I{SOURCES}"]
MESSAGES = ["label", "entity", "event_class", "relationship", "event"]


def build_programs(bench: Bench) -> None:
    bench.output([bench.tracesmith, "gen", SOURCES / "sample.xml", "armnn/pipe.xml", "-o", "out"])
    (bench.scratch / "ctf").mkdir()
    bench.output(["barectf", "generate", "--metadata-dir=ctf", SOURCES / "barectf.yaml"])
    ours = ["out/tracesmith.c", "out/bench_codec.c", "out/armnn_codec.c"]
    bench.output(["gcc", *FLAGS, SOURCES / "fixed_record.c", "barectf.c", *ours, "-o", "fixed"])
    bench.output(["gcc", *FLAGS, SOURCES / "visit.c", *ours, "-o", "visit"])


def write_events(bench: Bench, count: int) -> None:
    """The same events as the CTF trace `ctf` and as the Arm NN capture `capture`."""
    bench.output(["../fixed", str(count)], cwd=bench.scratch / "ctf")
    with open(bench.scratch / "capture", "wb") as capture:
        subprocess.run([bench.scratch / "visit", str(count)], stdout=capture, check=True)


def nanoseconds(bench: Bench, program: str) -> dict[str, float]:
    lines = (line.split() for line in bench.output([program]).splitlines())
    return {name: float(time) for name, time in lines}


def message_rows(bench: Bench) -> Iterator[Row]:
    sources = [str(SOURCES / "messages.cpp"), "-xc++", "out/armnn_codec.c", "out/tracesmith.c"]
    symbols = f"-I{bench.source_dir}/tests/codec"
    bench.output(["g++", "-std=c++17", *FLAGS, symbols, *sources, "-larmnn", "-o", "messages"])
    times = nanoseconds(bench, "./messages")
    ours, real = ([times[f"{side}_{name}"] for name in MESSAGES] for side in ("ours", "real"))
    for name, our_time, real_time in zip(MESSAGES, ours, real):
        yield Row(f"  encode {name}", our_time, "libarmnn", real_time, "ns")
    means = statistics.geometric_mean(ours), statistics.geometric_mean(real)
    yield Row("encode the five messages, geometric mean", means[0], "libarmnn", means[1], "ns", 8)


def measure(bench: Bench) -> Iterator[Row]:
    build_programs(bench)
    times = nanoseconds(bench, "./fixed")
    yield Row("encode a fixed record", times["ours"], "barectf", times["barectf"], "ns", 2)
    yield Row("encode a fixed record", times["ours"], "checked memcpy", times["floor"], "ns", 0.8)
    yield from message_rows(bench)

    count = 5_000_000
    write_events(bench, count)
    if int(bench.output(["./visit"])) != count * (count - 1) // 2 - count:
        raise CannotRun("the decoder did not visit every field")
    ours, peer = race(
        lambda: bench.cost(["./visit"]),
        lambda: bench.cost(["babeltrace2", "ctf", "--output-format=dummy"]),
    )
    per_event = 1e9 / count
    yield Row(
        "generated decoder, from a file, per event",
        ours.wall_seconds * per_event,
        "babeltrace2 dummy",
        peer.wall_seconds * per_event,
        "ns",
        30,
        ours.peak_bytes,
    )
