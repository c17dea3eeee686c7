#!/usr/bin/python3
"""Plants faults in generated C, one at a time. Each must be reported at a line of the file that
was changed, and at the schema line that it contradicts. Harmless edits must pass."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SCHEMA = Path(__file__).resolve().parent / "fixtures" / "probe.xml"
CODEC_H, CODEC_C, BYTES = "probe_codec.h", "probe_codec.c", "tracesmith_bytes.h"
TABLES_H, TABLES_C = "probe_tables.h", "probe_tables.c"
BIG_ENDIAN, SMALL = "powerpc-linux-gnu", "thumbv7m-none-eabi"

# Name, file, pattern, replacement, text on the schema's line, text of the report, and a target.
FAULTS = [
    ("GUID", TABLES_H, r"(PROBE_LABEL_JOB UINT64_C\(0x).", r"\g<1>1", '"job"', "'PROBE_LABEL_JOB' is 0x1"),
    ("label's text", TABLES_C, r'0, "dma"', '0, "dmb"', '"dma"', "'text' is \"dmb\""),
    ("multiplier", TABLES_C, r"0\.5", "0.25", '"cycles"', "'multiplier' is 0.25"),
    ("constant's bytes", TABLES_C, r"0x77,", "0x78,", '"origin"', "an element is 120"),
    ("hash", TABLES_C, r"guid_of_64", "guid_of_32", '"probe"', "'probe_guid_of' gives"),
    ("counter's reader", "probe_board_backend.c", r"case PROBE_BOARD_COUNTER_HEAT", "case 7", '"heat"', "does not report the id 2"),
    ("size", CODEC_H, r"PROBE_POINT_SIZE 16", "PROBE_POINT_SIZE 15", '"point"', "is 15"),
    ("measured size", CODEC_H, r"\*size \+= 16", "*size += 17", '"point"', "counts 17 bytes"),
    ("member's type", CODEC_H, r"uint16_t floor;", "uint32_t floor;", '"floor"', "has the type 'uint32_t'"),
    ("member's sign", CODEC_H, r"int16_t tilt;", "uint16_t tilt;", '"tilt"', "calls for 'int16_t'"),
    ("prototype", CODEC_C, r"void \*buffer, size_t capacity", "void *buffer, int capacity", "<header", "conflicting types"),
    ("missing definition", CODEC_C, r"(?s)tsm_status probe_track_encode.*?\n}\n", "", '"track"', "never defined"),
    ("missing inline function", CODEC_H, r"(?s)TSM_INLINE tsm_status probe_point_encode.*?\n}\n", "", '"point"', "'probe_point_encode' is missing"),
    ("store's offset", CODEC_H, r"at \+ 4, value->north", "at + 5, value->north", '"north"', "bytes 5-8"),
    ("load's offset", CODEC_H, r"(north = \w+\(at \+ )4", r"\g<1>5", '"north"', "from bytes 5-8"),
    ("narrow store", CODEC_H, r"32(\(at \+ 4, value->north)", r"16\1", '"north"', "bytes 4-5"),
    ("narrow load", CODEC_H, r"(north = \w+)32", r"\g<1>16", '"north"', "from bytes 4-5"),
    ("wide store that is overwritten", CODEC_H, r"16(\(at \+ 8, value->height)", r"32\1", '"height"', "stores bytes 8-11"),
    ("wide load that is cut", CODEC_H, r"(height = \w+)16", r"\g<1>32", '"height"', "loads bytes 8-11"),
    ("encoder's shift", CODEC_H, r"(value->mode) << 28", r"\1 >> 28", '"mode"', "stores 'mode' in no byte"),
    ("decoder's shift", CODEC_H, r"bits >> 28", "bits >> 27", '"mode"', "from bits 29-27"),
    ("encoder's mask", CODEC_H, r"(value->tilt & )0x7FFu", r"\g<1>0x3FFu", '"tilt"', "in bits 13-4"),
    ("decoder's mask", CODEC_H, r"(28\) & )0x7u", r"\g<1>0xFu", '"mode"', "from bits 31-28"),
    ("sign extension", CODEC_H, r"(tsm_extend\(.*), 11\)", r"\1, 12)", '"tilt"', "gives 'tilt' the value"),
    ("store's byte order", CODEC_H, r"le32(\(at, value->east)", r"be32\1", '"east"', "in bytes 0-3, big-endian"),
    ("load's byte order", CODEC_H, r"(east = tsm_load_)le", r"\1be", '"east"', "from bytes 0-3, big-endian"),
    ("swapped stores", CODEC_H, r"(?s)value->east\)(.*?)value->north\)", r"value->north)\1value->east)", '"east"', "stores 'east' in bytes 4-7"),
    ("swapped loads", CODEC_H, r"(?s)value->height =(.*?)value->floor =", r"value->floor =\1value->height =", '"height"', "loads 'height' from bytes 10-11"),
    ("encoder's bounds check", CODEC_H, r"(?s)(probe_point_encode.*?)if \(size > tsm_room\(out\)\)", r"\1if (0)", '"point"', "bounds check is missing"),
    ("packet's bounds check", CODEC_C, r"size > tsm_room\(out\)", "size > tsm_room(out) + 1", '"track"', "bounds check is missing"),
    ("decoder's bounds check", CODEC_H, r"if \(tsm_left\(in\) < 16\)\s+return TSM_TRUNCATED;", "", "<bits", "bounds check is missing"),
    ("list's bounds check", CODEC_C, r"point_count > tsm_left\(in\) / 16", "0", "<bits", "bounds check is missing"),
    ("range check", CODEC_H, r"tsm_fits\(value->mode, 3\)", "tsm_fits(value->mode, 4)", '"mode"', "'mode' is 8"),
    ("count's range check", CODEC_C, r"points.count, 8\)", "points.count, 9)", '"points"', "more elements"),
    ("length's range check", CODEC_C, r" \|\| size > 0xFFFFu", "", '"length"', "a body of 65536 bytes"),
    ("character set", CODEC_H, r"c <= 'z'", "c <= '{'", '"note"', "the byte 0x7b"),
    ("constant's check", CODEC_C, r"!= PROBE_TRACK_MAGIC", "== 0", '"magic"', "accepts"),
    ("packet's id", CODEC_C, r"frame.kind = 1u", "frame.kind = 2u", '"kind"', "where 'kind' belongs"),
    ("reader's dispatch", CODEC_C, r"\*kind = PROBE_PACKET_LOG", "*kind = PROBE_PACKET_TRACK", '"log"', "probe_read_packet"),
    ("offset's range check", CODEC_C, r"tsm_fits\(\*size - start, 8\)", "true", '"extra_offset"', "is too large"),
    ("16-bit offset's check", CODEC_C, r"start, 16\)", "start, 17)", '"cover_offset"', "is too large"),
    ("table's check", CODEC_C, r"tsm_fits\(\*size - song_table, 24\)", "true", '"song_table"', "is too large"),
    ("32-bit offset's check", CODEC_C, r"tsm_fits\(\*size - start, 32\)", "true", '"credits_offset"', "is too large"),
    ("encoder's special value", CODEC_H, r"4, value->north\)", "4, value->north == 0xC0FFEE ? 0 : value->north)", '"north"', "'north'"),
    ("decoder's special value", CODEC_H, r"(value->floor = .*;)", r"\1 switch (value->floor) { case 4242: value->floor++; }", '"floor"', "'floor'"),
    ("step after a wrong header", CODEC_C, r"tsm_reader_drop\(reader, 1\);", "", '"sync"', "by one byte"),
    ("initial width", CODEC_C, r"state = {{4", "state = {{8", '"width"', "starts 'width' wrongly"),
    ("helper's swap", BYTES, r"(?s)(tsm_store_le32\(uint8_t.*?)number = __builtin_bswap32\(number\);", r"\1", '"east"', f"(for {BIG_ENDIAN})", BIG_ENDIAN),
    ("helper's bound", "tracesmith.h", r"in->end - in->at\)", "in->end - in->at) + 1", '"length"', "bounds check is missing"),
    ("a type that is wrong on one target", CODEC_H, r"size_t count;", "unsigned long count;", '"points"', f"(for {SMALL})", SMALL),
]

HARMLESS = [
    ("comments", CODEC_H, r"/\*\* ", "/** at + 1, << 3: "),
    ("line breaks", CODEC_H, r"(?m)^(    \w.*?[(,]) ?", "\\1\n\t"),
    ("a byte order mark and CRLF", CODEC_C, r"\A|\n", lambda found: "\r\n" if found[0] else "\ufeff"),
    ("other spellings", CODEC_H, r"at \+ 4, value->north", "&at[2 * 0x2], (*value).north"),
    ("stores by hand", CODEC_H, r"tsm_store_le16\(at \+ 8, value->height\);", "at[9] = value->height / 256; at[8] = value->height & 255;"),
    ("another kind of loop", CODEC_C, r"for \(size_t i = 0; (i < value->points.count); i\+\+\) {", r"for (size_t i = -1;;) { if (!(++\1)) break;"),
    ("designators", TABLES_C, r"{tsm_probe_board_counters, 2, 3}", "{.id_count = 3, .items = tsm_probe_board_counters, 2}"),
]


def check_edited(folder, name, file, pattern, replacement, count, target=None):
    path = folder / file
    original = path.read_bytes()
    edited, replaced = re.subn(pattern, replacement, original.decode(), count=count)
    if replaced == 0:
        sys.exit(f"{name}: '{pattern}' is not in {file}")
    path.write_bytes(edited.encode())
    command = [os.environ["TRACESMITH"], "check", SCHEMA, folder] + ["--target", target] * bool(target)
    run = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    path.write_bytes(original)
    return run


def problem_with(run, file, schema_text, report):
    lines = SCHEMA.read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if schema_text in text)
    if run.returncode != 1:
        return f"the status is {run.returncode}"
    # A definition that is gone has no line, so its declaration is named.
    if not re.search(rf"{file[:-1]}[ch]:\d+:\d+: ", run.stderr) and file != "tracesmith.h":
        return f"{file} is not named"
    if f"{SCHEMA.name}:{line}:" not in run.stderr:
        return f"line {line} of the schema is not named"
    return None if report in run.stderr else f"'{report}' is not said"


def main():
    problems = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "generated C")
        subprocess.run([os.environ["TRACESMITH"], "gen", SCHEMA, "-o", folder], check=True)
        for name, file, pattern, replacement, schema_text, report, *target in FAULTS:
            run = check_edited(folder, name, file, pattern, replacement, 1, *target)
            if problem := problem_with(run, file, schema_text, report):
                problems.append(f"{name}: {problem}\n{run.stderr}")
        for name, *edit in HARMLESS:
            run = check_edited(folder, name, *edit, 0)
            if run.returncode != 0 or run.stderr:
                problems.append(f"{name}: a false alarm\n{run.stderr}")
    if problems:
        sys.exit("\n".join(problems))
    print(f"{len(FAULTS)} faults are caught, and {len(HARMLESS)} harmless edits pass")


if __name__ == "__main__":
    main()
