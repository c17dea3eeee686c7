"""One timestamped event through the generated client, beside LTTng-UST and libarmnn.

Each writes the same number of events to a file, and all of them must arrive. The cost is the CPU
time of the thread that records.
"""

import re
import shutil
import statistics
from pathlib import Path
from typing import Iterator

from harness import Bench, CannotRun, Command, Row

TARGETS = 2
ROUNDS = 3
SOURCES = Path(__file__).resolve().parent / "client"
# Where a loop of five instructions happens to lie would otherwise decide the row "while off".
FLAGS = ["-O2", "-flto", "-falign-loops=32", "-pthread", "-Iout", f"-I{SOURCES}"]
# The peers have fixed addresses, so they run where nothing else can be reached.
ALONE = ["unshare", "--map-root-user", "--mount", "--net", "--pid", "--fork", "--kill-child"]
Figures = dict[str, float]


def build_programs(bench: Bench) -> None:
    bench.output([bench.tracesmith, "gen", "armnn/pipe.xml", "-o", "out"])
    generated = sorted(bench.scratch.glob("out/*.c"))
    bench.output(["gcc", *FLAGS, SOURCES / "ours.c", *generated, "-o", "ours"])
    libraries = bench.output(["pkg-config", "--libs", "lttng-ust"]).split()
    bench.output(["gcc", *FLAGS, SOURCES / "lttng.c", *libraries, "-o", "lttng"])
    bench.output(["g++", "-std=c++17", *FLAGS, SOURCES / "libarmnn.cpp", "-larmnn", "-o", "real"])


def run(bench: Bench, command: Command, counter: Command, pattern: str) -> Figures:
    """Runs a program, and then a command whose output says how many events arrived."""
    cost = bench.cost(command, listens=True)
    figures = {name: float(value) for name, value in map(str.split, cost.printed.splitlines())}
    figures["peak"] = cost.peak_bytes
    arrived = re.findall(pattern, bench.output(counter))
    if not arrived or int(arrived[-1].replace(",", "")) != figures["events"]:
        raise CannotRun(f"{command[-1]} holds {arrived[-1:]} of {figures['events']:.0f} events")
    return figures


def run_lttng(bench: Bench) -> Figures:
    shutil.rmtree(bench.scratch / "trace", ignore_errors=True)
    counter = ["babeltrace2", "trace", "--component=sink.utils.counter", "--params=step=+0"]
    return run(bench, [*ALONE, SOURCES / "lttng.sh"], counter, r"(\d+) Event messages")


def run_client(bench: Bench, program: str) -> Figures:
    capture = bench.scratch / f"{program}.bin"
    capture.unlink(missing_ok=True)
    counter: Command = [bench.tracesmith, "decode", capture, "--format", "summary"]
    return run(bench, [*ALONE, f"./{program}", capture], counter, r"Events: +([\d,]+)")


def measure(bench: Bench) -> Iterator[Row]:
    build_programs(bench)
    rounds = [
        (run_client(bench, "ours"), run_lttng(bench), run_client(bench, "real"))
        for _ in range(ROUNDS)
    ]
    ours, lttng, real = (
        {name: statistics.median(figures[name] for figures in runs) for name in runs[0]}
        for runs in zip(*rounds)
    )
    delivered = "client: one timestamped event, delivered"
    for work, figure, peer_name, peer, target in (
        (delivered, "thread", "LTTng-UST", lttng, 2),
        (delivered, "thread", "libarmnn", real, 2),
        ("  with the thread that delivers it", "process", "libarmnn", real, None),
        ("  while off", "off", "LTTng-UST", lttng, None),
    ):
        yield Row(work, ours[figure], peer_name, peer[figure], "ns", target, int(ours["peak"]))
