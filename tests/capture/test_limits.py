#!/usr/bin/python3
"""Small captures that stand for something vast, and odd text, in every format and under caps."""

import json
import resource
import struct
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from streams import LABEL, RETENTION, SOURCE_DIR, Case, Stream

COMMANDS = {name: ("decode", "-", "-f", name) for name in "text jsonl summary trace profile".split()}
COMMANDS["report"] = ("report", "-", "-o", "-")
MEBIBYTE = 1 << 20


def caps(mebibytes):
    def apply():
        resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * MEBIBYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    return apply


class Limits(Case):
    def in_every_format(self, data, status=0, most_bytes=None):
        outputs = {}
        for name, command in COMMANDS.items():
            with self.subTest(name):
                output = self.tracesmith(*command, data=data, status=status, preexec_fn=caps(200))
                self.assertLess(len(output), most_bytes or 100000 + 100 * len(data))
                outputs[name] = output.decode()
        return outputs

    def test_a_long_name_that_is_used_again_and_again(self):
        stream = Stream()
        name = "n" * MEBIBYTE
        network = stream.network([(name, name)] * 100)
        for i in range(3):
            stream.inference(network, i * 10**6, [10] * 100)
        outputs = self.in_every_format(stream.bytes(), most_bytes=8 * MEBIBYTE)
        self.assertIn(f'"name":"{name[:4096]}"', outputs["trace"])
        self.assertIn(f'"value":"{name}"', outputs["jsonl"])

    def test_long_details_that_many_marks_repeat(self):
        stream = Stream()
        entity = stream.entity(**{f"key{i}": chr(65 + i) * 4000 for i in range(40)})
        for i in range(1000):
            stream.mark(entity, "stall", i)
        self.in_every_format(stream.bytes(), most_bytes=9 * MEBIBYTE)

    def test_a_counter_with_a_long_name_and_every_uid(self):
        stream = Stream()
        stream.directory("c", [(0, 65536, "n" * 400, "", False, 1)])
        stream.samples(1, dict.fromkeys(range(65536), 1))
        outputs = self.in_every_format(stream.bytes())
        self.assertIn("63536 more are only in the charts", outputs["report"])

    def test_cycles_in_the_graph(self):
        stream = Stream()
        types = ["inference", "workload", "workload_execution", "layer", "network"]
        ring = [stream.span(10, 20, type=type_) for type_ in types]
        for role in map(stream.label, ("child", "execution_of")):
            for head in ring:
                for tail in ring:
                    stream.link(RETENTION, head, tail, role)
        stream.link(LABEL, ring[0], ring[0], stream.label("name"))
        for event_class, name in ((70, 70), (71, 72), (72, 71)):
            stream.message(stream.pack("IQQ", 2, event_class, name))
            stream.link(1, ring[1], stream.event(15, 1), event_class)
        events = json.loads(self.in_every_format(stream.bytes())["trace"])["traceEvents"]
        self.assertEqual(sorted(event["ph"] for event in events), list("IIIMMXXXXX"))

    def test_the_ends_of_time(self):
        stream = Stream()
        network = stream.network([("a", "CpuRef")])
        stream.inference(network, 0, [2**64 - 30], thread=2**32 - 1)
        stream.span(2**64 - 1, 0)
        stream.directory("c", [(1, 1, "n", "", False, 1e308), (2, 1, "m", "", False, float("nan"))])
        stream.samples(2**64 - 1, {1: 2**32 - 1, 2: 1})
        outputs = self.in_every_format(stream.bytes())
        json.loads(outputs["trace"], parse_constant=self.fail)

    def test_huge_counts_and_lengths(self):
        most = 2**32 - 1
        for word, body, message in [
            (0x20000, struct.pack("<6I", *[0xFFFF0000, 24] * 3), "and the packet has 0 left"),
            (0x20000, struct.pack("<7I", 1 << 16, 24, 0, 24, 0, 24, most), "leads out of"),
            (0x04010000, struct.pack("<IQI", 0, 1, most), "'value' needs 4294967300 bytes"),
        ]:
            self.in_every_format(Stream().bytes() + struct.pack("<II", word, len(body)) + body, 1)
            self.assertIn(message, self.errors)
        self.in_every_format(Stream().bytes() + struct.pack("<II", 0x04010000, most), status=1)
        self.assertIn("above the limit of 16 MiB", self.errors)

    def test_offsets_that_lead_back_to_the_start(self):
        Path("own.xml").write_text(
            '<schema name="own" version="1.0.0"><record name="leaf"><field name="x" type="u8"/></record>'
            + "".join(
                f'<{kind}><field name="n" type="u8"/><table name="t" type="u8" count="n"/>'
                f'<field name="items" type="{inner}" at="t" base="start"/></{kind[:6]}>'
                for kind, inner in [
                    *((f'record name="r{i}"', f"r{i - 1}" if i else "leaf") for i in range(8)),
                    ('packet name="p" id="1"', "r7"),
                ]
            )
            + "</schema>"
        )
        data = struct.pack("<HHB", 1, 256, 255) + bytes(255)
        self.tracesmith("decode", "-", "-s", "own.xml", data=data, status=1, preexec_fn=caps(40))
        self.assertIn("its offsets lead to the same bytes again and again", self.errors)

    def test_a_trace_forgets_only_the_names_that_are_out_of_use(self):
        stream = Stream()
        stream.label("declared early")
        stream.span(1, 2, name="held back", size="detail")
        renamed = stream.span(3, 4)
        for i in range(16000):
            stream.tag(renamed, "name", f"{i:04000}")
        stream.span(5, 6, type="declared early")
        trace = self.tracesmith(*COMMANDS["trace"], data=stream.bytes(), preexec_fn=caps(40))
        spans = [event for event in json.loads(trace)["traceEvents"] if event["ph"] == "X"]
        names = [span["name"] for span in spans]
        self.assertEqual(names, ["held back", f"{15999:04000}", "declared early"])
        self.assertEqual(spans[0]["args"]["size"], "detail")

    def test_text_stays_text(self):
        odd = b"]]></script><script>javascript:\"'\\&\x1b[2J\x07\r\n\x7f\xc2\x9b\xff\xc0\xaf\xef\xbf\xbf"
        stream = Stream(process=odd)
        stream.directory(odd, [(5, 1, odd, odd, False, 1)])
        stream.samples(1, {5: 1})
        stream.inference(stream.network([(odd, odd)]), 0, [10])
        stream.mark(stream.span(0, 5, name=odd, type=odd, size=odd), odd, 3)
        outputs = self.in_every_format(stream.bytes())
        for name, output in outputs.items():
            self.assertNotRegex(output, "[\x00-\x08\x0b\x0c\x0e-\x1f]", name)
            if name != "report":
                self.assertNotRegex(output, "[\r\x7f-\x9f]", name)
        name = odd.decode(errors="replace")
        for text in (outputs["trace"], outputs["profile"], outputs["jsonl"].split("\n")[0]):
            self.assertIn(json.dumps(name[:42])[1:-1], json.dumps(json.loads(text)))
        page = ElementTree.fromstring(outputs["report"])
        self.assertEqual(len(page.findall(".//{*}script")), 2)


class EditedSchema(Case):
    """A copy of armnn/pipe.xml may keep the names of Arm NN's packets, and put other types in them."""

    def edit(self, old, new, additions=""):
        text = (SOURCE_DIR / "schema/armnn/pipe.xml").read_text()
        self.assertIn(old, text)
        text = text.replace(old, new).replace("<header ", f"{additions}<header ")
        Path("pipe.xml").write_text(text)

    def outputs(self, stream):
        data = stream.bytes()
        return {
            name: self.tracesmith(*command, "-s", "pipe.xml", data=data).decode()
            for name, command in COMMANDS.items()
        }

    def test_samples_of_another_type(self):
        self.edit('type="counter_value"', 'type="u16"')
        stream = Stream()
        stream.samples(1, {5: 1, 6: 2})
        outputs = self.outputs(stream)
        self.assertIn("with 0 samples", outputs["summary"])
        self.assertNotIn('"ph":"C"', outputs["trace"])
        self.assertNotIn('id="counters"', outputs["report"])

    def test_messages_of_another_type(self):
        cases = "".join(f'<case name="c{tag}" tag="{tag}"/>' for tag in range(5))
        moved = '<packet name="moved" id="1,2"><field name="all" type="message" count="rest"/></packet>'
        self.edit('type="message"', 'type="bare"', f'<union name="bare" tag="u32">{cases}</union>{moved}')
        stream = Stream()
        stream.batch = bytearray(stream.pack("5I", 0, 2, 3, 4, 0))
        outputs = self.outputs(stream)
        self.assertRegex(outputs["summary"], r"(?s)Events: +0\n.* 1 +c4\n")
        self.assertNotIn('"ph":"I"', outputs["trace"])

    def test_a_text_in_place_of_a_number(self):
        self.edit('name="pid" type="u32"', 'name="pid" type="four"', '<string name="four" size="4"/>')
        self.assertIn("sample (0)", self.outputs(Stream())["summary"])


if __name__ == "__main__":
    unittest.main()
