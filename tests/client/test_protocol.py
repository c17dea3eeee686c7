#!/usr/bin/python3
"""What the client says to a server, held against the real library's stream and gator's rules."""

import struct
import time
import unittest

import gator
from gator import Stream
from rig import ACK, ACTIVATE, CAPTURES, DEACTIVATE, REQUEST, ClientTest, command, select

REAL = Stream((CAPTURES / "socket_exchange.client.bin").read_bytes()).finish()
GUIDS = {text: guid for _, guid, text in REAL.messages("label")}
START, END = (guid for _, guid, _ in REAL.messages("event_class"))
QUEUE = 1 << 31


def server_packets():
    data = (CAPTURES / "socket_exchange.server.bin").read_bytes()
    while data:
        size = 8 + gator.words(data, 4)[0]
        yield data[:size]
        data = data[size:]


def essence(stream):
    """Without the process id, times, repeated ticks, and the networks that only Arm NN has."""
    found = [stream.packets[0].raw[:20] + stream.packets[0].raw[24:]]
    for packet in stream.packets[1:]:
        item = packet.raw
        if packet.kind == "capture" and min(packet.value[1]) < 5:
            item = list(packet.value[1])
        if packet.kind == "timeline" and any(message[0] == "link" for message in packet.value):
            continue
        if packet.kind != "metadata" and (packet.kind != "capture" or item not in found):
            found.append(item)
    return found


class Protocol(ClientTest):
    def test_the_mock_backend_gives_the_real_librarys_stream(self):
        ack, request, activate, first, second, per_job, deactivate, nothing = server_packets()
        program = self.start(self.launch("mock"), "name=pipe_demo", answer=ack)
        self.server.expect("timeline")
        for packet, replies in [
            (request, ["timeline_directory"]),
            (activate, ["timeline"]),
            (first, ["selection", "capture", "capture"]),
            (second, ["selection", "capture", "capture"]),
            (per_job + deactivate + nothing, ["selection"]),
        ]:
            self.server.send(packet)
            for kind in replies:
                self.server.expect(kind)
        calls = program.end()
        stream = self.server.finish()
        self.assertEqual(essence(stream), essence(REAL))
        self.assertEqual(len(essence(stream)), 14)
        self.assertEqual(stream.values("metadata")[0]["pid"], program.process.pid)
        self.assertEqual(calls, ["register 5", "enable 1", "timeline 1", "activate 20000: 0 3 4",
                                 "activate 10000: 1", "timeline 0", "activate 0:", "enable 0"])

    def test_a_slow_server_gets_the_metadata_again_and_commands_wait_for_its_answer(self):
        program = self.start(self.launch("mock"), "hasty", answer=ACTIVATE + REQUEST + select(10000, 5))
        self.server.expect("metadata")
        self.assertEqual(program.ask("is-on"), "0")
        self.server.send(ACK + ACK)
        self.server.expect("timeline")
        program.end()
        kinds = [packet.kind for packet in self.server.finish().packets]
        self.assertEqual([kind for kind in kinds if kind != "metadata"], ["directory", "timeline"])

    def test_odd_selections_are_read_as_arm_nn_reads_them(self):
        program = self.start(self.launch("mock"), answer=ACK)
        for packet, echo in [
            (command(4, b"\1\2\3"), (0, [])),
            (command(4, struct.pack("<IHB", 9999, 6, 5)), (10000, [6])),
            (command(900, bytes(300000)) + select(0, 7, 5), (0, [5, 7])),
            (select(1000000, 6, 6, 65535), (1000000, [6])),
        ]:
            for piece in (packet[:3], packet[3:9], packet[9:]):
                self.server.send(piece)
                time.sleep(0.002)
            self.assertEqual(self.server.expect("selection").value, echo)
        program.end()
        self.server.finish()

    def test_a_refusal_is_logged_with_its_reason(self):
        program = self.start(self.launch("mock"), answer=ACK + select(15939, 5))
        self.assertEqual(self.server.expect("selection").value, (15939, [5]))
        self.assertIn("tracesmith: fake: this period is refused", program.end())
        self.server.finish()

    def test_a_backend_may_report_more_than_the_outbox_holds(self):
        program = self.start(self.launch("mock"), answer=ACK + select(7777777, 5, 10))
        self.assertEqual(program.ask("stop"), "0")
        samples = self.server.finish().values("capture")
        self.assertEqual(samples, [(7777777, {5: 1, 10: 6})] * 6000)  # at once, and at the stop

    def test_a_backend_may_push_samples_between_ticks(self):
        program = self.launch("mock")
        self.assertEqual(program.ask("push 1"), "0")
        self.start(program, answer=ACK)
        self.assertEqual(program.ask("push 2"), "1")
        self.assertEqual(self.server.expect("capture").value, (77, {5: 100, 6: 101}))
        self.assertEqual(program.ask("push 2000"), "0")  # The backend has six ids.
        self.assertEqual(program.ask("stop"), "1994")
        captures = [values for _, values in self.server.finish().values("capture") if values]
        self.assertEqual(captures[1:], [{5 + i: 100 + i for i in range(6)}])

    def test_the_timeline_is_switched_on_late_and_off_and_on(self):
        program = self.launch("mock")
        program.ask("load my network", "begin before the start")
        self.start(program, answer=ACK).ask("begin while off")
        for _ in range(2):
            self.server.send(ACTIVATE + ACTIVATE)
            self.server.expect("timeline_directory")
            program.ask("end", "flush", "begin while on", "end")
            self.server.send(DEACTIVATE + select(0))
            self.server.expect("selection")
            program.ask("begin while off")
        self.assertEqual(program.ask("stop"), "0")
        stream = self.server.finish()
        self.assertEqual(len(stream.values("timeline_directory")), 2)
        own = [text for text in stream.labels() if text not in GUIDS]
        self.assertEqual(own, ["my network", "while on"] * 2)
        self.assertEqual(len(stream.messages("event")), 4)

    def test_a_span_is_described_as_arm_nn_describes_one(self):
        program = self.start(self.launch("mock"))
        before = time.clock_gettime_ns(time.CLOCK_MONOTONIC_RAW)
        program.ask("begin CpuRef", "end")
        after = time.clock_gettime_ns(time.CLOCK_MONOTONIC_RAW)
        program.end()
        messages = self.server.finish().messages()[-8:]
        span, first, last = messages[0][1], messages[4], messages[6]
        links = [(m[1], *m[3:]) for m in messages if m[0] == "link"]
        self.assertEqual(messages[:2], [("entity", span), ("label", GUIDS["CpuRef"], "CpuRef")])
        self.assertEqual(links, [(3, span, GUIDS["CpuRef"], GUIDS["name"]),
                                 (3, span, GUIDS["layer"], GUIDS["type"]),
                                 (1, span, first[3], START), (1, span, last[3], END)])
        self.assertTrue(before < first[1] < last[1] < after)
        self.assertEqual({first[2], last[2]}, {program.process.pid})

    def test_a_devices_span_is_closed_from_another_thread(self):
        program = self.launch("mock")
        program.ask("load net")
        self.start(program).ask("begin-on-queue", "end-on-queue", "mark")
        program.end()
        stream = self.server.finish()
        times = {guid: (time, thread) for _, time, thread, guid in stream.messages("event")}
        links = [link[3:] for link in stream.messages("link")]
        ((network, span, _),) = (link for link in links if link[2] == GUIDS["execution_of"])
        self.assertIn((network, GUIDS["network"], GUIDS["type"]), links)
        marks = {role: times[tail] for head, tail, role in links if head == span and tail in times}
        self.assertEqual(marks, {START: (1000, QUEUE | 7), END: (2000, QUEUE | 7)})
        entities = {guid for _, guid in stream.messages("entity")}
        self.assertEqual(len(times), 3)
        self.assertLessEqual({head for head, _, _ in links}, entities)

    def test_any_text_leaves_the_stream_whole(self):
        program = self.start(self.launch("mock"), "name=prögram")
        texts = ["x" * size for size in (*range(10), 3900, 3911, 3912)]
        program.ask(*(f"begin {text}" for text in texts), "begin " + "y" * 9000, "tag größe")
        self.assertEqual(program.ask("stop"), "0")
        stream = self.server.finish()
        self.assertEqual(stream.labels()[15:], [*texts, "y" * 3912, "note", "gr????e"])
        self.assertEqual(stream.values("metadata")[0]["name"], "pr??gram")

    def test_timestamps_follow_the_raw_clock(self):
        program = self.start(self.launch("mock"))
        time.sleep(0.1)  # for the cycle counter to be measured
        ahead, behind, back = map(int, program.ask("clocks").split())
        self.assertEqual(back, 0)
        self.assertLess(max(ahead, behind), 2000)
        program.end()
        self.server.finish()

    def test_a_large_directory_is_sent_whole_and_announced(self):
        self.start(self.launch("wide")).end()
        stream = self.server.finish()
        directory = next(packet for packet in stream.packets if packet.kind == "directory")
        self.assertEqual(len(directory.value["Wide"]), 100)
        self.assertEqual(stream.values("metadata")[0]["most"], len(directory.raw))
        self.assertGreater(len(directory.raw), 4096)

    def test_two_schemas_share_one_connection(self):
        program = self.launch("pair")
        self.server.greet()
        categories = self.server.expect("directory").value
        self.assertEqual(set(categories), {"ArmNN_Runtime", "NPU", "GpuDriver", "GpuLanes", "GpuBus"})
        uids = gator.all_uids(categories)
        self.assertEqual(sorted(uids), list(range(5 + 5 + 3 + 2500 + 1)))
        faults, memory = categories["GpuDriver"]
        self.assertEqual((faults["device"], faults["set"]), (("Shader array", 2), ("pmu", 1)))
        self.assertEqual(categories["GpuBus"][0]["device"][0], "Fabric")
        self.server.send(select(60000000, *uids))
        self.assertEqual(self.server.expect("selection").value[1], sorted(uids))
        self.server.expect("capture")
        program.end()

        stream = self.server.finish()
        samples = {uid: [] for uid in uids}
        for _, values in stream.values("capture"):
            for uid, value in values.items():
                samples[uid].append(value)
        self.assertEqual({len(values) for values in samples.values()}, {2})
        self.assertEqual([samples[uid] for uid in faults["uids"]], [[0, 0], [7, 0]])
        self.assertEqual(samples[memory["uids"][0]], [9, 9])
        self.assertEqual(samples[2], [3, 0])  # backends registered
        self.assertEqual(stream.labels().count("start_of_life"), 1)
        self.assertLessEqual({"dma_transfer", "stall", "draw", "infer", "triangle"}, set(stream.labels()))
        self.server.listener.setblocking(False)
        self.assertRaises(BlockingIOError, self.server.listener.accept)

    def test_two_schemas_cannot_share_a_category(self):
        program = self.launch("rivals")
        self.assertIn("one name to a category", program.ask("start"))
        self.assertEqual(program.end(), ["tracesmith: Wide: two schemas use this name; rename one"])

    def test_the_npu_example(self):
        program = self.launch("npu")
        self.server.greet(ACK + ACTIVATE + select(10000, *range(10)))
        stream = self.server.finish()
        self.assertEqual(program.end(), [])
        self.assertEqual(stream.labels().count("conv1"), 24 * 4)
        self.assertLessEqual({QUEUE | core for core in range(4)}, {m[2] for m in stream.messages("event")})
        totals = [sum(values.get(uid, 0) for _, values in stream.values("capture")) for uid in range(9)]
        images = 8 * (1 + 2 + 3)
        self.assertEqual(totals[4], 24)
        self.assertEqual(totals[5:], [images * cycles for cycles in (6700000, 5200000, 4500000, 4500000)])


if __name__ == "__main__":
    unittest.main()
