"""Flash and RAM of a Cortex-M program that records events, beside the same one on barectf.

Both have the same events, fields and call sites, fill the same buffer, and hand each packet to the
same function. Each kind of event has one function, which moves on when a packet is full; further
rows show what it costs us to write that loop at each site instead. barectf has each optional feature
off. Both are linked with -Os and --gc-sections, and count what they take from newlib. RAM is static
data, without the stack.
"""

import itertools
import random
from dataclasses import replace
from pathlib import Path
from typing import Iterable, Iterator, NamedTuple

from harness import Bench, Row
from records import NUMBERS, TEXT, Record, as_barectf, as_events

SOURCES = Path(__file__).resolve().parent / "fixtures/firmware"
OURS = [SOURCES / "ours.c", Path("out/big_codec.c"), Path("out/tracesmith.c")]
PEER = [SOURCES / "peer.c", Path("barectf.c")]
CORES = ["m0", "m4"]
COMPILERS = {
    "gcc": ["arm-none-eabi-gcc"],
    "clang": ["clang-19", "--target=arm-none-eabi", "-fshort-enums", "-isystem/usr/include/newlib"],
}
# barectf passes unaligned reals through integers, and would link a library of arithmetic for them.
INTEGERS = [kind for kind in NUMBERS if kind.barectf["class"] != "real"]
SHAPES = [(3, 1), (3, 16), (50, 1), (50, 4)]  # kinds of event, and call sites of each
TARGETS = len(COMPILERS) + 1


class Size(NamedTuple):
    flash: int
    ram: int


def random_events(count: int) -> list[Record]:
    """Of 1 to 8 fields, of which one in twelve is a text."""
    chance = random.Random(count)
    return [
        [TEXT if chance.random() < 1 / 12 else chance.choice(INTEGERS) for _ in range(chance.randint(1, 8))]
        for _ in range(count)
    ]


def event_line(index: int, event: Record) -> str:
    parameters = ", ".join(f"TYPE({kind.ours}) p{i}" for i, kind in enumerate(event))
    members = ", ".join(f"TEXT(p{i})" if kind is TEXT else f"p{i}" for i, kind in enumerate(event))
    return f"EVENT(record{index}, ({parameters}), ({members}))"


def call_sites(events: list[Record], sites: int) -> str:
    """Each site reads other inputs, so that none is merged with another."""
    lines = [event_line(index, event) for index, event in enumerate(events)]
    calls: list[str] = []
    for site in range(sites):
        for index, event in enumerate(events):
            values = (f"INPUT{'_TEXT' if kind is TEXT else ''}({kind.ours}, {site})" for kind in event)
            lines.append(f"SITE({len(calls)}, record{index}, {', '.join(values)})")
            calls.append(f"site{len(calls)}();")
    return "\n".join([*lines, f"#define CALL_SITES {' '.join(calls)}\n"])


def link(bench: Bench, compiler: str, core: str, sources: list[Path], *more: str) -> Size:
    flags = [f"-mcpu=cortex-{core}", "-mthumb", "-mfloat-abi=soft", "-Os"]
    sections = ["-ffunction-sections", "-fdata-sections", "-fno-unwind-tables"]
    bench.output([*COMPILERS[compiler], *flags, *sections, "-DNDEBUG", "-I.", "-Iout", *more, "-c", *sources])
    objects = [source.with_suffix(".o").name for source in sources]
    bare = ["--specs=nano.specs", "-nostartfiles", "-Wl,--gc-sections,--entry=main"]
    bench.output(["arm-none-eabi-gcc", *flags, *bare, *objects, "-o", f"{sources[0].stem}.elf"])
    text, data, bss = map(int, bench.output(["arm-none-eabi-size", f"{sources[0].stem}.elf"]).split()[6:9])
    return Size(text + data, data + bss)


def write_programs(bench: Bench, count: int, sites: int) -> None:
    events = random_events(count)
    (bench.scratch / "big.xml").write_text(as_events(events))
    (bench.scratch / "big.yaml").write_text(as_barectf(events))
    (bench.scratch / "sites.h").write_text(call_sites(events, sites))
    bench.output([bench.tracesmith, "gen", "big.xml", "-o", "out"])
    bench.output(["barectf", "generate", "big.yaml"])


def worst(rows: Iterable[Row]) -> Row:
    return min(rows, key=lambda row: row.ratio)


def client_rows(bench: Bench) -> Iterator[Row]:
    """The polled client does far more than barectf, so it stands beside the smallest program."""
    write_programs(bench, *SHAPES[0])
    peer = link(bench, "gcc", "m4", PEER)
    bench.output([bench.tracesmith, "gen", bench.source_dir / "schema/examples/npu/npu.xml", "-o", "out"])
    (bench.scratch / "uart.c").write_text("void link_send(void) {}\n")
    sources = [bench.source_dir / "tests/client/firmware.c", Path("uart.c"), *bench.scratch.glob("out/*.c")]
    for compiler in COMPILERS:
        ours = link(bench, compiler, "m4", sources)
        yield Row(f"flash, polled client, {compiler}, M4", ours.flash, "barectf, 3 events", peer.flash, "B")
    yield Row("static RAM, polled client with its buffers", ours.ram, "barectf, 3 events", peer.ram, "B")


def measure(bench: Bench) -> Iterator[Row]:
    flash: dict[str, list[Row]] = {compiler: [] for compiler in COMPILERS}
    ram: list[Row] = []
    unshared: list[Row] = []
    for count, sites in SHAPES:
        write_programs(bench, count, sites)
        for compiler, core in itertools.product(COMPILERS, CORES):
            work = f"{count} events x {sites} sites, {compiler}, {core.upper()}"
            ours, peer = link(bench, compiler, core, OURS), link(bench, compiler, core, PEER)
            flash[compiler].append(Row(f"  flash, {work}", ours.flash, "barectf", peer.flash, "B"))
            yield flash[compiler][-1]
            ram.append(Row("static RAM, the worst of those", ours.ram, "barectf", peer.ram, "B", 1))
            if core == "m4":
                ours = link(bench, compiler, core, OURS, "-DRETRIES_AT_EACH_SITE")
                unshared.append(Row(f"  loop at each site, {work}", ours.flash, "barectf", peer.flash, "B"))
    for compiler, rows in flash.items():
        yield replace(worst(rows), work=f"flash on a Cortex-M, the worst of those, {compiler}", target=1)
    yield worst(ram)
    yield from unshared
    yield from client_rows(bench)
