"""The generated encoders and decoders, beside barectf, libarmnn and babeltrace2."""

import statistics
import subprocess
from pathlib import Path
from typing import Iterator

from harness import Bench, CannotRun, Row, race

TARGETS = 8
SOURCES = Path(__file__).resolve().parent / "codec"
FLAGS = ["-O2", "-flto", "-DNDEBUG", "-I.", "-Iout", f"-I{SOURCES}"]
COMPILERS = {"gcc": ("gcc", "g++"), "clang": ("clang-19", "clang++-19")}
MESSAGES = ["label", "entity", "event_class", "relationship", "event"]
EVENT_COUNT = 5_000_000


def generate(bench: Bench) -> None:
    bench.output([bench.tracesmith, "gen", SOURCES / "sample.xml", "armnn/pipe.xml", "-o", "out"])
    (bench.scratch / "ctf").mkdir()
    bench.output(["barectf", "generate", "--metadata-dir=ctf", SOURCES / "barectf.yaml"])


def build_programs(bench: Bench, compiler: str) -> None:
    c, cpp = COMPILERS[compiler]
    ours = ["out/tracesmith.c", "out/armnn_codec.c"]
    fixed = [str(SOURCES / "fixed_record.c"), "barectf.c", "out/bench_codec.c"]
    bench.output([c, *FLAGS, *fixed, *ours, "-o", "fixed"])
    bench.output([c, *FLAGS, SOURCES / "visit.c", *ours, "-o", "visit"])
    messages = [f"-I{bench.source_dir}/tests/codec", str(SOURCES / "messages.cpp"), "-xc++"]
    bench.output([cpp, "-std=c++17", *FLAGS, *messages, *ours, "-larmnn", "-o", "messages"])


def write_events(bench: Bench) -> None:
    """The same events as the CTF trace `ctf` and as the Arm NN capture `capture`."""
    bench.output(["../fixed", str(EVENT_COUNT)], cwd=bench.scratch / "ctf")
    with open(bench.scratch / "capture", "wb") as capture:
        subprocess.run([bench.scratch / "visit", str(EVENT_COUNT)], stdout=capture, check=True)


def nanoseconds(bench: Bench, program: str) -> tuple[dict[str, float], int]:
    """The times that a program prints, and its peak memory."""
    cost = bench.cost([program], listens=True)
    lines = (line.split() for line in cost.printed.splitlines())
    return {name: float(time) for name, time in lines}, cost.peak_bytes


def encoder_rows(bench: Bench, compiler: str) -> Iterator[Row]:
    times, peak = nanoseconds(bench, "./fixed")
    work = f"encode a fixed record, {compiler}"
    yield Row(work, times["ours"], "barectf", times["barectf"], "ns", 2, peak)
    yield Row(work, times["ours"], "checked memcpy", times["floor"], "ns", 0.8, peak)

    times, peak = nanoseconds(bench, "./messages")
    ours, real = ([times[f"{side}_{name}"] for name in MESSAGES] for side in ("ours", "real"))
    for name, our_time, real_time in zip(MESSAGES, ours, real):
        yield Row(f"  encode {name}", our_time, "libarmnn", real_time, "ns")
    means = statistics.geometric_mean(ours), statistics.geometric_mean(real)
    work = f"encode the five messages, geometric mean, {compiler}"
    yield Row(work, means[0], "libarmnn", means[1], "ns", 8, peak)


def decoder_row(bench: Bench, compiler: str) -> Row:
    if int(bench.output(["./visit"])) != EVENT_COUNT * (EVENT_COUNT - 1) // 2 - EVENT_COUNT:
        raise CannotRun("the decoder did not visit every field")
    ours, peer = race(
        lambda: bench.cost(["./visit"]),
        lambda: bench.cost(["babeltrace2", "ctf", "--output-format=dummy"]),
    )
    times = [cost.wall_seconds * 1e9 / EVENT_COUNT for cost in (ours, peer)]
    work = f"decode an event from a file, {compiler}"
    return Row(work, times[0], "babeltrace2 dummy", times[1], "ns", 30, ours.peak_bytes)


def measure(bench: Bench) -> Iterator[Row]:
    generate(bench)
    for compiler in COMPILERS:
        build_programs(bench, compiler)
        yield from encoder_rows(bench, compiler)
        write_events(bench)
        yield decoder_row(bench, compiler)
