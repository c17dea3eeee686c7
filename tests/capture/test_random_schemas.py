#!/usr/bin/python3
"""test_random_schemas.py FIRST_SEED COUNT COMPILED_COUNT

Holds `decode` to the values to which tests/codec holds the generated decoders. For the first
COMPILED_COUNT schemas it also alters bytes, and has both name the first packet at fault.
"""

import json
import os
import random
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from streams import SOURCE_DIR, TRACESMITH

sys.path.append(str(SOURCE_DIR / "tests/codec"))

from c_values import c_type
from random_schema import random_packets, random_schema, stream_bytes
from wire import Number, String, Union

# Prints the index of the first packet at fault in the stream on standard input, or -1.
READER = """
#include "fuzzy_codec.h"
#include <stdio.h>
#define WALK(List, list, Item) { List rest = list; Item item; \\
    while ((status = List##_next(&rest, &item)) == TSM_OK) {} \\
    status = status == TSM_END ? TSM_OK : status; }
int main(void)
{
    static char data[1 << 20], room[1 << 20];
    tsm_reader reader = fuzzy_make_reader(room, sizeof room);
    tsm_reader_feed(&reader, data, fread(data, 1, sizeof data, stdin));
    fuzzy_packet packet;
    tsm_status status;
    long count = 0;
    for (; (status = fuzzy_read_packet(&reader, &packet)) == TSM_OK; count++) {
        %s
        if (status != TSM_OK)
            break;
    }
    bool is_whole = status == TSM_MORE && tsm_reader_finish(&reader) == TSM_OK;
    printf("%%ld", is_whole ? -1 : count);
}
"""


def same(kind, got, wanted):
    if isinstance(kind, String):
        # Each byte that is not UTF-8 is replaced, which leaves the ASCII to compare.
        return got.encode("ascii", "ignore") == bytes(byte for byte in wanted if byte < 128)
    if isinstance(kind, Union):
        return got["type"] == wanted[0].name and same_members(wanted[0], got, wanted[1])
    if not isinstance(kind, Number):
        return same_members(kind, got, wanted)
    if kind.name == "guid":
        return got == f"0x{wanted:016x}"
    if kind.name == "f32":
        return struct.pack("f", got) == struct.pack("f", wanted)
    return got == wanted and isinstance(got, bool) == (kind.kind == "bool")


def same_member(part, got, wanted):
    if isinstance(wanted, list):
        return len(got) == len(wanted) and all(same(part.type, *pair) for pair in zip(got, wanted))
    return got is None if wanted is None else same(part.type, got, wanted)


def same_members(record, got, wanted, prefix=""):
    return all(same_member(p, got[prefix + p.name], wanted[p.name]) for p in record.members)


def decode(data):
    command = [TRACESMITH, "decode", "-", "--format=jsonl", "--schema=fuzzy.xml"]
    done = subprocess.run(command, input=data, capture_output=True)
    assert done.returncode == bool(done.stderr), done.stderr
    return [json.loads(line) for line in done.stdout.split(b"\n")[:-1]], done.stderr.decode()


def check_values(schema, samples, is_swapped):
    lines, errors = decode(b"".join(stream_bytes(schema, samples, is_swapped)))
    assert not errors, errors
    for packet, values, header_values in samples:
        line = lines.pop(0)
        if "count" in line:
            line[packet.parts[-1].name] = [lines.pop(0) for _ in range(line["count"])]
        assert line["type"] == packet.name and same_members(packet, line, values), (line, values)
        assert same_members(schema.header, line, header_values, "header."), (line, header_values)
    assert not lines


def build_reader(schema):
    walks = ""
    for packet in schema.packets:
        for part in packet.members:
            if part.count == "rest" and part.type.name != "u8":
                names = f"fuzzy_{packet.name}_{part.name}", f"packet.as.{packet.name}.{part.name}"
                walks += f"if (packet.kind == FUZZY_PACKET_{packet.name.upper()}) "
                walks += f"WALK({', '.join(names)}, {c_type(schema, part.type)})\n"
    Path("reader.c").write_text(READER % walks)
    subprocess.run([TRACESMITH, "gen", "fuzzy.xml", "-o", "out"], check=True, capture_output=True)
    sources = ["reader.c", "out/fuzzy_codec.c", "out/tracesmith.c"]
    subprocess.run(["gcc", "-Iout", *sources, "-o", "reader"], check=True)


def check_verdicts(rng, schema, samples):
    """Returns how many of the altered streams were refused."""
    build_reader(schema)
    refused_count = 0
    for _ in range(40):
        data = bytearray(b"".join(stream_bytes(schema, samples)))
        for at in rng.sample(range(len(data)), 3):
            data[at] = rng.choice([0, 1, data[at] ^ 1 << rng.randrange(8)])
        lines, errors = decode(data)
        fault = int(re.search(r", packet (\d+)", errors)[1]) if errors else -1
        # The generated reader passes over unknown packets.
        fault -= sum(line["type"] is None for line in lines) if errors else 0
        theirs = subprocess.run(["./reader"], input=data, capture_output=True, check=True).stdout
        assert fault == int(theirs), (errors, theirs, data.hex())
        refused_count += bool(errors)
    return refused_count


def main(first, count, compiled_count):
    refused_count = 0
    for seed in range(first, first + count):
        print("seed", seed, flush=True)
        rng, schema = random.Random(seed), random_schema(seed)
        Path("fuzzy.xml").write_text(schema.xml())
        samples = random_packets(rng, schema, 14)
        for is_swapped in {False, schema.has_magic}:
            check_values(schema, samples, is_swapped)
        if seed - first < compiled_count:
            refused_count += check_verdicts(rng, schema, samples)
    assert refused_count >= compiled_count
    print(f"{count} schemas agree; both refused the same {refused_count} altered streams")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(*map(int, sys.argv[1:]))
