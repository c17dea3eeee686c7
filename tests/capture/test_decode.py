#!/usr/bin/python3
"""`decode` as text, jsonl and summary, on real captures, damaged ones and a format of its own."""

import json
import resource
import struct
import subprocess
import unittest
from pathlib import Path

from streams import CAPTURES, SOURCE_DIR, TRACESMITH, Case, Stream

MINIMAL = (CAPTURES / "file_minimal.client.bin").read_bytes()
ROVER = ["--schema", SOURCE_DIR / "schema/examples/telemetry/telemetry.xml"]


def expected_lines(name):
    return [json.loads(line) for line in (CAPTURES / f"{name}.jsonl").read_text().splitlines()]


class RealCaptures(Case):
    def test_jsonl_is_the_expected_decode(self):
        captures = list(CAPTURES.glob("*.bin"))
        self.assertEqual(len(captures), 6)
        for capture in captures:
            self.assertEqual(
                self.decode(capture.read_bytes(), "jsonl"), expected_lines(capture.stem)
            )

    def test_text_shows_names(self):
        text = self.tracesmith("decode", CAPTURES / "socket_exchange.client.bin").decode()
        self.assertIn('3762   label guid=0xcbdeea6ffd58dc2b value="relu"\n', text)
        self.assertIn(
            "kind=retention guid=#18 head=input#0 tail=relu#1 attribute=connection\n", text
        )
        self.assertIn("attribute=start_of_life\n", text)
        self.assertIn('{uid="Mock MultiCore Counter":1 value=4}', text)

    def test_summary_counts(self):
        summary = self.decode((CAPTURES / "socket_exchange.client.bin").read_bytes(), "summary")
        rows = {words[-1]: words[0] for line in summary.splitlines() if (words := line.split())}
        types = [line["type"] for line in expected_lines("socket_exchange.client")]
        for name in set(types):
            self.assertEqual(rows[name], str(types.count(name)))
        self.assertIn("pipe_demo (15968), Armnn 22.0, little-endian", summary)

    def test_a_schema_that_imports_arm_nn_names_undeclared_labels(self):
        Path("mine.xml").write_text(
            '<schema name="mine" version="1.0.0"><import href="armnn/pipe.xml"/>'
            '<label name="relu"/></schema>'
        )
        entity = struct.pack("<IIIQ", 0x04010000, 12, 1, 0xCBDEEA6FFD58DC2B)
        self.assertIn("guid=relu\n", self.decode(entity, "text", "--schema", "mine.xml"))
        self.assertIn("guid=0xcbdeea6ffd58dc2b\n", self.decode(entity, "text"))


class Streams(Case):
    def test_both_byte_orders_read_alike(self):
        def lines(order):
            stream = Stream(order)
            stream.directory("NPU", [(5, 2, "Cycles", "cycles", False, 0.1)])
            stream.samples(99, {5: 1, 6: 70000})
            stream.span(10, 20, name="job")
            return self.decode(stream.bytes(), "jsonl")

        self.assertEqual(lines(">"), lines("<"))
        self.assertIn("big-endian", self.decode(Stream(">").bytes(), "summary"))

    def test_unknown_packets_are_shown_and_skipped(self):
        lines = self.decode(MINIMAL + struct.pack("<III", 0x20010000, 4, 0) + MINIMAL, "jsonl")
        unknown = lines[len(lines) // 2]
        self.assertEqual((unknown["type"], unknown["header"]), (None, "0x20010000"))

    def test_text_stays_text(self):
        stream = Stream()
        stream.label(b'a"\\\n\x1b[2J\0\xff')
        self.assertEqual(self.decode(stream.bytes(), "jsonl")[-1]["value"], 'a"\\\n\x1b[2J\0\ufffd')
        self.assertIn(
            'value="a\\"\\\\\\x0a\\x1b[2J\\x00\ufffd"\n', self.decode(stream.bytes(), "text")
        )

    def test_drops_are_a_running_total(self):
        stream = Stream()
        for text in ("dropped 7 messages", "dropped 1200 messages", "dropped 9999 frames"):
            stream.label(text)
        self.assertIn("Dropped:  1,200 messages", self.decode(stream.bytes(), "summary"))

    def test_memory_does_not_grow_with_the_labels(self):
        stream = Stream()
        often = stream.label("often")
        for i in range(16000):
            stream.message(stream.pack("IQ", 0, 1 << 40 | i) + stream.text(f"{i:04000}"))
            stream.message(stream.pack("IQ", 1, often))
        limit = lambda: resource.setrlimit(resource.RLIMIT_DATA, (40 << 20, 40 << 20))
        done = subprocess.run(
            [TRACESMITH, "decode", "-"], input=stream.bytes(), capture_output=True, preexec_fn=limit
        )
        self.assertEqual((done.returncode, done.stdout.count(b"guid=often\n")), (0, 16000))

    def test_a_pipe_is_shown_as_it_arrives(self):
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        with subprocess.Popen([TRACESMITH, "decode", "-"], **pipes) as process:
            process.stdin.write(MINIMAL[:200])
            process.stdin.flush()
            self.assertIn(b"stream_metadata", process.stdout.readline())
            process.communicate(MINIMAL[200:])
        self.assertEqual(process.returncode, 0)


class Damage(Case):
    def test_whole_messages_precede_a_cut(self):
        lines = self.decode(MINIMAL[:1810], "jsonl", status=1)
        self.assertEqual([line["offset"] for line in lines[-3:]], [1747, 1755, 1767])
        self.assertRegex(self.errors, "at byte offset 1747, .* cut short: .* 63 of 892 bytes")

    def test_a_full_disk_is_a_failure(self):
        for format in ("text", "jsonl", "summary", "profile", "trace"):
            with open("/dev/full", "wb") as full:
                capture = CAPTURES / "file_multilayer.client.bin"
                self.tracesmith("decode", capture, "-f", format, status=2, stdout=full)
            self.assertIn("cannot write the output: No space left", self.errors)

    def test_every_format_ends_properly(self):
        for format in ("text", "summary", "trace", "profile"):
            self.assertTrue(self.decode(MINIMAL[:-5], format, status=1))
            self.assertIn("cut short", self.errors)

    def test_causes_and_places(self):
        for at, word, message in [
            (8, 0x11111111, "offset 8, packet 0 (stream_metadata): 'magic' is 0x11111111"),
            (24, 5000, "the offset 5000 of 'info' leads out of the packet"),
            (
                188,
                1 << 30,
                "offset 184, packet 1: its length of 1073741824 bytes is above the limit",
            ),
            (
                1767,
                9,
                "offset 1767, packet 4 (timeline_messages): 'message' has no case with the tag 9",
            ),
            (1307, 0, "offset 1307, packet 3 (timeline_messages): the length of 'value' is 0"),
            (1307, 4, "'value' does not end in a zero byte"),
        ]:
            data = MINIMAL[:at] + struct.pack("<I", word) + MINIMAL[at + 4 :]
            self.decode(data, "jsonl", status=1)
            self.assertIn(message, self.errors)

    def test_overlapping_offsets_are_refused(self):
        count = 20000
        table = struct.pack("<I", 4 * count) * count
        category = struct.pack("<3I", count << 16, 20, 12) + Stream().text("a") + table
        counter = struct.pack("<3Id3I", 0, 0, 0, 1, 32, 32, 0) + Stream().text("b")
        body = struct.pack("<6I", 0, 24, 0, 24, count << 16, 24) + table + category + counter
        self.decode(struct.pack("<II", 0x20000, len(body)) + body, "jsonl", status=1)
        self.assertIn("its offsets lead to the same bytes again and again", self.errors)


class OwnFormat(Case):
    def test_the_rover(self):
        status = bytes.fromhex(
            "a508441f525634320000 0005265c00 3806fb83 1f1de588 001295d0 0004e2 b9"
        )
        (line,) = self.decode(status, "jsonl", *ROVER)
        position = {"latitude": 522053000, "longitude": 1218000, "altitude": 1250}
        self.assertEqual(
            (line["header.sequence"], line["name"], line["temperature"], line["position"]),
            (17, "RV42", -36, position),
        )
        self.assertIn("mode=driving battery=6150", self.decode(status, "text", *ROVER))
        self.decode(b"\xa4" + status[1:], "text", *ROVER, status=1)
        self.assertIn("in the header, 'sync' is 0xa4, not 0xa5", self.errors)
        self.tracesmith("decode", "-", "-f", "trace", *ROVER, status=2)
        self.assertIn("'rover' has a format of its own", self.errors)

    def test_fields_never_hide_a_lines_own_keys(self):
        Path("own.xml").write_text(
            '<schema name="own" version="1.0.0"><packet name="p" id="1">'
            '<field name="type" type="u8"/><field name="level" type="f32"/></packet></schema>'
        )
        (line,) = self.decode(struct.pack("<HHBf", 1, 5, 7, float("nan")), "jsonl", "-s", "own.xml")
        self.assertEqual((line["type"], line["_type"], line["level"]), ("p", 7, "NaN"))

    def test_wrong_usage(self):
        self.tracesmith("decode", "absent.bin", status=2)
        self.assertIn("cannot read 'absent.bin'", self.errors)
        self.tracesmith("decode", "-", "--format", "json", status=2)
        self.assertIn("did you mean 'jsonl'?", self.errors)


if __name__ == "__main__":
    unittest.main()
