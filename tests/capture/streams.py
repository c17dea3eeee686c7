"""Writes Arm NN streams from the protocol's description, and runs Tracesmith on them."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parents[2]
CAPTURES = SOURCE_DIR / "tests/captures"
TRACESMITH = os.environ.get("TRACESMITH", str(SOURCE_DIR / "build/tracesmith"))
RETENTION, EXECUTION, DATA, LABEL = range(4)
QUEUE = 1 << 31


def encoded(text):
    return text.encode() if isinstance(text, str) else text


class Stream:
    """Its GUIDs are its own, as they would be on a platform with another hash."""

    def __init__(self, order="<", process="sample"):
        self.order = order
        self.data = bytearray()
        self.batch = bytearray()
        self.last_guid = 0
        self.labels = {}
        self.classes = {}
        self.metadata(process)
        for text in ("name", "type", "child", "execution_of", "backendId"):
            self.label(text)

    def pack(self, layout, *values):
        return struct.pack(self.order + layout, *values)

    def packet(self, word, body=b""):
        self.data += self.pack("II", word, len(body)) + body

    def text(self, text):
        data = encoded(text)
        return self.pack("I", len(data) + 1) + data + bytes(4 - len(data) % 4)

    def metadata(self, process):
        texts = [b"ArmNN\0", b"\0", b"Test 1.0\0", encoded(process) + b"\0"]
        offsets = [40 + sum(map(len, texts[:count])) for count in range(5)]
        fixed = self.pack("10I", 0x45495434, 1 << 22, 4096, 4242, *offsets, 0)
        self.packet(0, fixed + b"".join(texts) + self.pack("3I", 1 << 16, 0, 1 << 22))

    def directory(self, category, counters):
        """Each counter is (uid, cores, name, units, is absolute and stepped, multiplier)."""
        records = []
        for uid, cores, name, units, is_level, multiplier in counters:
            texts = [self.text(name), self.text(b"About " + encoded(name)), self.text(units) * bool(units)]
            words = (uid + cores - 1) << 16 | uid, 0, 0x10001 * is_level
            offsets = 32, 32 + len(texts[0]), (32 + len(texts[0] + texts[1])) * bool(units)
            records.append(self.pack("3Id3I", *words, multiplier, *offsets) + b"".join(texts))
        name, count = self.text(category), len(records)
        table = [4 * count + len(name) + sum(map(len, records[:i])) for i in range(count)]
        head = self.pack(
            f"{10 + count}I", 0, 24, 0, 24, 1 << 16, 24, 4, count << 16, 12, 12 + 4 * count, *table
        )
        self.packet(0x20000, head + name + b"".join(records))

    def samples(self, timestamp, values):
        pairs = b"".join(self.pack("HI", *pair) for pair in values.items())
        self.packet(0x0C000000, self.pack("Q", timestamp) + pairs)

    def flush(self):
        if self.batch:
            self.packet(0x04010000, self.batch)
        self.batch = bytearray()

    def message(self, data):
        if len(self.batch) + len(data) > 4088:
            self.flush()
        self.batch += data

    def guid(self):
        self.last_guid += 1
        return self.last_guid

    def label(self, text):
        if text not in self.labels:
            self.labels[text] = 1 << 63 | len(self.labels)
            self.message(self.pack("IQ", 0, self.labels[text]) + self.text(text))
        return self.labels[text]

    def event_class(self, name):
        if name not in self.classes:
            self.classes[name] = 3 << 62 | len(self.classes)
            self.message(self.pack("IQQ", 2, self.classes[name], self.label(name)))
        return self.classes[name]

    def link(self, kind, head, tail, attribute):
        self.message(self.pack("II4Q", 3, kind, self.guid(), head, tail, attribute))

    def tag(self, entity, role, text):
        self.link(LABEL, entity, self.label(text), self.label(role))

    def entity(self, parent=None, subject=None, **tags):
        entity = self.guid()
        self.message(self.pack("IQ", 1, entity))
        for role, text in tags.items():
            self.tag(entity, role, text)
        for owner, role in ((parent, "child"), (subject, "execution_of")):
            if owner:
                self.link(RETENTION, owner, entity, self.label(role))
        return entity

    def event(self, timestamp, thread):
        event = self.guid()
        self.message(self.pack("IQIQ", 4, timestamp, thread, event))
        return event

    def mark(self, entity, name, timestamp, thread=1):
        event_class = self.event_class(name)
        self.link(EXECUTION, entity, self.event(timestamp, thread), event_class)

    def span(self, start, end, thread=1, **facts):
        entity = self.entity(**facts)
        self.mark(entity, "start_of_life", start, thread)
        self.mark(entity, "end_of_life", end, thread)
        return entity

    def network(self, layers):
        """Takes (name, backend) pairs. Returns the network and its workloads."""
        network = self.entity(type="network")
        workloads = []
        for name, backend in layers:
            layer = self.entity(network, name=name, type="layer")
            workloads.append(self.entity(layer, type="workload", backendId=backend))
        return network, workloads

    def inference(self, network, start, durations, thread=1):
        """Runs the workloads 10 ns apart, and returns the end."""
        inference = self.entity(subject=network[0], type="inference")
        self.mark(inference, "start_of_life", start, thread)
        for workload, duration in zip(network[1], durations):
            facts = dict(parent=inference, subject=workload, type="workload_execution")
            self.span(start + 10, start := start + 10 + duration, thread, **facts)
        self.mark(inference, "end_of_life", start + 10, thread)
        return start + 10

    def bytes(self):
        self.flush()
        return bytes(self.data)


class Case(unittest.TestCase):
    """Each test runs in an empty folder."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        os.chdir(self.folder)

    def tracesmith(self, *arguments, data=b"", status=0, runner=(), **options):
        """Returns standard output, and leaves standard error in self.errors."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([*runner, TRACESMITH, *arguments], input=data, timeout=60, **options)
        self.errors = done.stderr.decode()
        self.assertEqual(done.returncode, status, self.errors)
        return done.stdout

    def fail_in_read_only_folder(self, *arguments):
        # Root heeds permissions only once it has given up the right not to.
        runner = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        self.folder.chmod(0o555)
        self.assertEqual(self.tracesmith(*arguments, status=2, runner=runner), b"")
        self.assertRegex(self.errors, "cannot write .*: Permission denied")

    def decode(self, data, format, *arguments, status=0):
        text = self.tracesmith(
            "decode", "-", "-f", format, *arguments, data=data, status=status
        ).decode()
        if format == "jsonl":
            return [json.loads(line) for line in text.split("\n")[:-1]]
        return json.loads(text) if format in ("trace", "profile") else text
