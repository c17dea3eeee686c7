#!/usr/bin/python3
"""test_random_schemas.py FIRST_SEED COUNT [COMPILER [RUNNER]]

Generates C for seeded random schemas, and holds it to the bytes of the encoder in wire.py.
Without a compiler it uses the host's, under the sanitizers.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from c_values import c_bytes, c_comparer, c_type, c_value
from random_schema import random_packets, random_schema, stream_bytes
from wire import Record, Union

STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"]
COMPILERS = [
    ["gcc", "-std=c99"],
    ["clang-19", "-std=c99"],
    ["g++", "-xc++"],
    ["clang++-19", "-xc++"],
]


def sample_functions(schema, index, packet, values, header_values):
    name = c_type(schema, packet)
    value = f"const {name} value = {c_value(schema, packet, values)};"
    header = f"const fuzzy_header header = {c_value(schema, schema.header, header_values)};"
    arguments = "out" + ", &header" * bool(header_values) + ", &value" * bool(packet.members)
    return f"""
static tsm_status encode_{index}(tsm_writer *out)
{{
    {header}
    {value}
    return {name}_encode({arguments});
}}

static void compare_{index}(const fuzzy_packet *packet)
{{
    {header}
    {value}
    EXPECT(packet->kind == FUZZY_PACKET_{packet.name.upper()});
    same_fuzzy_header(&packet->header, &header);
    same_{name}(&packet->as.{packet.name}, &value);
}}
"""


def test_program(schema, samples):
    text = '#include "round_trip.h"\n'
    for kind in [schema.header, *schema.types, *schema.packets]:
        if isinstance(kind, (Record, Union)):
            text += c_comparer(schema, kind)
    rows = ""
    both_orders = zip(stream_bytes(schema, samples), stream_bytes(schema, samples, swapped=True))
    for index, (data, swapped) in enumerate(both_orders):
        text += sample_functions(schema, index, *samples[index])
        other = c_bytes(swapped) if schema.has_magic else "NULL"
        rows += f"    {{{c_bytes(data)}, {other}, {len(data)}, encode_{index}, compare_{index}}},\n"
    return f"""{text}
static const Sample samples[] = {{
{rows}}};

int main(void)
{{
    run_samples(samples, {len(samples)});
}}
"""


def try_seed(seed, folder, compiler, runner):
    def run(*command):
        if subprocess.run(command, cwd=folder).returncode != 0:
            sys.exit(f"seed {seed}: {command[0]} failed on\n{schema.xml()}")

    schema = random_schema(seed)
    (folder / "fuzzy.xml").write_text(schema.xml())
    samples = random_packets(random.Random(seed), schema, 14)
    (folder / "main.c").write_text(test_program(schema, samples))
    run(os.environ["TRACESMITH"], "gen", "fuzzy.xml", "-o", "out")
    run(*COMPILERS[seed % len(COMPILERS)], *STRICT, "-fsyntax-only", "out/fuzzy_codec.c")
    sources = ["main.c", "out/fuzzy_codec.c", "out/tracesmith.c"]
    run(*compiler, "-w", "-Iout", f"-I{Path(__file__).resolve().parent}", *sources, "-o", "main")
    run(*runner, "./main")


def main(first, count, compiler=None, runner=None):
    host = ["gcc", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    for seed in range(int(first), int(first) + int(count)):
        with tempfile.TemporaryDirectory() as folder:
            command = [compiler, "-O1", "-static"] if compiler else host
            try_seed(seed, Path(folder), command, [runner] if runner else [])
    print(f"{count} schemas round-trip")


if __name__ == "__main__":
    main(*sys.argv[1:])
