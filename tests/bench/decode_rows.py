"""`tracesmith decode` beside babeltrace2, on the same bytes.

One input repeats the timeline messages of a real capture, and the other has only events, which
suit babeltrace2 better; the worse ratio counts. Without their packets' headers the messages are
also a CTF stream, which decode/metadata describes.
"""

import re
import shutil
import struct
from dataclasses import replace
from pathlib import Path
from typing import Iterator

from harness import Bench, CannotRun, Row, race

TARGETS = 2
TIMELINE_MESSAGES = 0x04010000


def real_bodies(bench: Bench) -> list[bytes]:
    real = (bench.source_dir / "tests/captures/file_multilayer.client.bin").read_bytes()
    bodies = []
    at = 0
    while at < len(real):
        word, length = struct.unpack_from("<II", real, at)
        at += 8 + length
        if word == TIMELINE_MESSAGES:
            bodies.append(real[at - length : at])
    return bodies


def event_bodies() -> list[bytes]:
    events = [struct.pack("<IQIQ", 4, 10**14 + 731 * n, 15934, n) for n in range(17000)]
    return [b"".join(events[first : first + 170]) for first in range(0, len(events), 170)]


def write_inputs(bench: Bench, bodies: list[bytes], size_bytes: int) -> None:
    packets = b"".join(struct.pack("<II", TIMELINE_MESSAGES, len(body)) + body for body in bodies)
    ctf = bench.scratch / "ctf"
    shutil.copytree(Path(__file__).resolve().parent / "decode", ctf, dirs_exist_ok=True)
    with open(bench.scratch / "capture", "wb") as capture, open(ctf / "stream", "wb") as stream:
        for _ in range(size_bytes // len(packets)):
            capture.write(packets)
            stream.writelines(bodies)


def count_messages(bench: Bench) -> int:
    summary = bench.output([bench.tracesmith, "decode", "capture", "--format=summary"])
    ours = sum(int(n.replace(",", "")) for n in re.findall(r"(?m)^ *([\d,]+) +[a-z_]+$", summary))
    counter = bench.output(["babeltrace2", "ctf", "-c", "sink.utils.counter", "-p", "step=+0"])
    if f" {ours} Event messages" not in counter:
        raise CannotRun(f"we read {ours} messages, and babeltrace2 says:\n{counter}")
    return ours


def compare(bench: Bench, work: str, ours_as: str, peer_as: str) -> Row:
    per_message = 1e9 / count_messages(bench)
    ours, peer = race(
        lambda: bench.cost([bench.tracesmith, "decode", "capture", f"--format={ours_as}"]),
        lambda: bench.cost(["babeltrace2", "ctf", f"--output-format={peer_as}"]),
        rounds=3,
    )
    times = ours.cpu_seconds * per_message, peer.cpu_seconds * per_message
    return Row(work, times[0], f"babeltrace2 {peer_as}", times[1], "ns", None, ours.peak_bytes)


def measure(bench: Bench) -> Iterator[Row]:
    for ours_as, peer_as, size_bytes in (
        ("summary", "dummy", 10**8),
        ("text", "text", 4 * 10**7),
    ):
        rows = []
        for name, bodies in (("a real run", real_bodies(bench)), ("events", event_bodies())):
            write_inputs(bench, bodies, size_bytes)
            rows.append(compare(bench, f"  {ours_as} of {name}", ours_as, peer_as))
        yield from rows
        worst = min(rows, key=lambda row: row.ratio)
        yield replace(worst, work=f"decode --format {ours_as}, CPU per message", target=3)
