#!/usr/bin/python3
"""Eight threads under ThreadSanitizer: every message is received or counted as dropped."""

import socket
import unittest
from concurrent.futures import ThreadPoolExecutor

from rig import ACK, ACTIVATE, ClientTest, select

PATIENT_MS, HASTY_MS = 30000, 100
SMALL, LARGE = 200000, 16 << 20


class Stress:
    """The server's habits. A subclass says how to greet the client and count its messages."""

    def begin(self, patience_ms, memory_bytes):
        self.program = self.launch("stress", self.FORMAT, patience_ms, memory_bytes)
        self.greet()

    def bursts(self, after_first=lambda: None, after_second=lambda: None):
        """Returns how many messages were sent, and how many of them dropped."""
        sent = 0
        for step in (after_first, after_second):
            sent += int(self.program.hear())
            step()
            self.program.tell("")
        dropped = int(self.program.hear())
        self.program.end()
        return sent, dropped

    def read_in_background(self):
        pool = ThreadPoolExecutor()
        self.addCleanup(pool.shutdown, wait=False)
        self.reading = pool.submit(self.server.rest)

    def test_with_room_to_spare_nothing_is_dropped(self):
        self.begin(PATIENT_MS, LARGE)
        self.read_in_background()
        sent, dropped = self.bursts()
        self.assertEqual((self.count(self.reading.result(), 0), dropped), (sent, 0))

    def test_a_server_that_stalls_for_a_while(self):
        self.begin(PATIENT_MS, SMALL)
        sent, dropped = self.bursts(after_first=self.read_in_background)
        self.assertGreater(dropped, 0)
        self.assertEqual(self.count(self.reading.result(), dropped) + dropped, sent)

    def test_a_server_that_stalls_for_good(self):
        self.begin(HASTY_MS, SMALL)
        sent, dropped = self.bursts()
        self.assertGreater(dropped, sent // 2)
        self.assertEqual(self.count(self.server.rest()) + dropped, sent)

    def test_a_server_that_dies(self):
        def die():
            self.server.link.shutdown(socket.SHUT_RDWR)
            self.data = self.server.rest()  # What the kernel had accepted counts as received.
            self.server.close()

        self.begin(PATIENT_MS, LARGE)
        sent, dropped = self.bursts(after_first=die)
        self.assertGreaterEqual(dropped, sent // 2)
        self.assertEqual(self.count(self.data) + dropped, sent)


class Timeline(Stress, ClientTest):
    FORMAT = "timeline"

    def greet(self):
        self.server.greet(ACK + ACTIVATE + select(10000, 4, 5))

    def count(self, data, reported=None):
        self.server.stream.feed(data)
        stream = self.server.stream.finish()
        reports = stream.reported_drops()
        if reported is not None:
            self.assertEqual(max(reports, default=0), reported)
        messages = stream.messages()
        guids = [m[{"entity": 1, "link": 2, "event": 3}[m[0]]] for m in messages if m[0] in ("entity", "link", "event")]
        self.assertEqual(len(guids), len(set(guids)))
        latest = {}
        for _, time, thread, _ in stream.messages("event"):
            self.assertGreaterEqual(time, latest.get(thread, 0))
            latest[thread] = time
        pushed = sum(len(values) for time, values in stream.values("capture") if time == 0)
        return len(messages) + pushed - (17 + 4) - len(reports)  # less Arm NN's terms and the schema's


class Telemetry(Stress, ClientTest):
    FORMAT = "telemetry"

    def greet(self):
        self.server.accept()
        self.server.send(b"\xa5\x88\x00\x04")  # stop

    def count(self, data, reported=None):
        at, count, latest = 0, 0, {}
        while at < len(data):
            word = int.from_bytes(data[at : at + 4], "big")
            self.assertEqual(word >> 19, 0xA5 << 5 | 1)
            thread, number = word >> 10 & 511, int.from_bytes(data[at + 10 : at + 15], "big")
            self.assertGreater(number, latest.get(thread, -1))
            latest[thread] = number
            at, count = at + (word & 1023), count + 1
        self.assertEqual(at, len(data))
        return count


class Restarts(ClientTest):
    def test_threads_may_record_through_starts_and_stops(self):
        self.launch("restart").end()
        streams = [self.read_file(path.name) for path in self.folder.glob("*.bin")]
        self.assertEqual(len(streams), 10)
        for stream in streams:
            self.assertIn("main", stream.labels())
            self.assertEqual([packet.kind for packet in stream.packets[:3]],
                             ["metadata", "directory", "timeline_directory"])


if __name__ == "__main__":
    unittest.main()
