#!/usr/bin/python3
"""Sockets, files and transports, and how a client starts and stops."""

import os
import resource
import subprocess
import unittest

from gator import Stream
from rig import ACK, ACTIVATE, PROGRAMS, ClientTest


class Connections(ClientTest):
    def test_with_no_server_the_program_carries_on(self):
        self.server.close()
        program = self.launch("mock")
        self.assertEqual(program.ask("start"), f"cannot connect to '{self.server.address}': no server is listening")
        self.assertIn("File name too long", program.ask("start address=" + "x" * 108))
        self.assertEqual(program.ask("begin span", "end", "flush", "poll", "stop"), "0")
        self.assertEqual(program.end(), [])

    def test_a_server_that_hangs_up_fails_the_start(self):
        program = self.launch("mock")
        program.tell("start")
        self.server.accept()
        self.server.close_link()
        self.assertEqual(program.hear(), "the connection was lost at once")
        self.start(program).end()
        self.server.finish()

    def test_an_address_with_a_slash_is_a_path(self):
        program = self.launch("mock")
        self.server = self.serve(self.folder / "socket")
        self.start(program, "address=./socket").end()
        self.assertIn("name", self.server.finish().labels())

    @unittest.skipUnless(os.geteuid() == 0, "only root can listen as another user")
    def test_another_users_server_needs_trust(self):
        os.seteuid(65534)
        try:
            self.server = self.serve()
        finally:
            os.seteuid(0)
        program = self.launch("mock")
        self.assertIn("the server belongs to another user", program.ask("start"))
        self.server.accept()
        self.assertEqual(self.server.rest(), b"")
        self.start(program, "trusting").end()

    def test_a_file_alone_gets_the_timeline_and_the_counters(self):
        program = self.launch("mock")
        self.assertEqual(program.ask("load net", "start file=out.bin"), "started")
        self.assertEqual(program.ask("begin span", "end", "flush"), "1")
        self.assertIn("span", self.read_file("out.bin").labels())
        program.end()
        stream = self.read_file("out.bin")
        self.assertEqual(stream.values("selection"), [(10000, list(range(11)))])
        samples = [values for _, values in stream.values("capture")]
        self.assertEqual(samples[:2], [{0: 1, 1: 0, 2: 1, 3: 0, 4: 0}, {uid: uid - 4 for uid in range(5, 11)}])
        self.server.listener.setblocking(False)
        self.assertRaises(BlockingIOError, self.server.listener.accept)

    def test_both_get_the_same_bytes(self):
        program = self.start(self.launch("mock"), "file=out.bin both")
        program.ask("begin span", "end")
        program.end()
        self.assertEqual(self.server.finish().data, self.read_file("out.bin").data)
        self.assertIn("span", self.server.stream.labels())

    def test_the_file_outlives_the_server_or_does_without(self):
        program = self.start(self.launch("mock"), "file=out.bin both")
        self.server.close()
        self.assertEqual(program.ask("begin late", "flush", "end", "stop"), "0")
        self.assertEqual(len(self.read_file("out.bin").messages("event")), 2)
        self.assertEqual(program.ask("start file=out.bin both", "begin alone", "stop"), "0")
        self.assertIn("alone", self.read_file("out.bin").labels())
        self.assertIn("no server is listening", "".join(program.end()))

    def test_a_failed_start_leaves_an_earlier_capture_alone(self):
        (self.folder / "out.bin").write_text("earlier")
        program = self.launch("mock")
        self.assertIn("memory is too small", program.ask("start file=out.bin tiny"))
        self.assertIn("cannot write 'no/out.bin'", program.ask("start file=no/out.bin"))
        program.end()
        self.assertEqual((self.folder / "out.bin").read_text(), "earlier")

    def test_two_clients_never_share_a_file(self):
        first, second = self.launch("mock"), self.launch("mock")
        first.ask("start file=out.bin", "begin first", "flush")
        refusal = "cannot write 'out.bin': another client is writing it"
        self.assertEqual(second.ask("start file=out.bin"), refusal)
        self.assertEqual(first.ask("fork file=out.bin"), refusal)
        first.ask("stop")
        self.assertEqual(self.read_file("out.bin").labels()[15:], ["first"])
        second.ask("start file=out.bin", "stop")
        self.assertEqual(self.read_file("out.bin").labels()[15:], [])

    def test_what_the_program_prints_stays_out_of_the_stream(self):
        program = self.launch("mock")
        program.ask("start file=out.bin", "stop", "close-stderr")
        for options in ("", "file=out.bin both"):
            self.start(program, options)
            program.ask("complain not a packet", "begin span", "stop")
            self.assertIn("span", self.server.finish().labels())
        self.assertIn("span", self.read_file("out.bin").labels())

    def test_a_file_that_cannot_grow_ends_with_a_whole_packet(self):
        limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
        program = self.launch("mock", preexec_fn=limit)
        program.ask("start file=out.bin", *["begin " + "x" * 1000, "flush"] * 12)
        dropped = int(program.ask("stop"))
        self.assertIn("tracesmith: the file: cannot be written any further", program.end())
        kept = self.read_file("out.bin").labels().count("x" * 1000)
        self.assertLess(kept, 12)
        self.assertEqual(6 * kept + dropped, 6 * 12)

    def test_exit_flushes_threads_that_still_run_or_have_ended(self):
        program = self.launch("mock")
        # There are about 4,000 blocks, so a thread that ends must give its own back.
        program.ask("start file=out.bin", *["threads 1100", "flush"] * 4, "sleeper")
        program.end()
        stream = self.read_file("out.bin")
        self.assertEqual(len(stream.messages("event")), 4400 + 2)
        self.assertIn("sleeper", stream.labels())

    def test_the_clients_thread_does_not_outlive_the_programs_last(self):
        program = self.start(self.launch("mock"))
        program.ask("begin last", "end")
        program.tell("leave")
        self.assertIn("last", self.server.finish().labels())
        program.end()

    def test_a_closed_pipe_does_not_end_a_program_that_polls(self):
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        program = self.launch("mock")
        self.assertEqual(program.ask("start polled file=pipe"), "started")
        os.close(reader)
        program.ask("begin unheard", "poll")
        self.assertIn("tracesmith: the file: cannot be written any further", program.end())

    def test_each_start_makes_a_stream_of_its_own(self):
        program = self.launch("mock")
        for name in ("first", "second"):
            self.start(program).ask(f"begin {name}", "end", "stop", "begin between")
            self.assertEqual(self.server.finish().labels()[15:], [name])
        self.assertEqual(program.end().count("register 5"), 1)

    def test_a_forked_child_stays_out_of_its_parents_stream(self):
        program = self.start(self.launch("mock"))
        self.assertEqual(program.ask("begin parent", "fork file=child.bin"), "started")
        program.ask("end")
        program.end()
        self.assertEqual(self.server.finish().labels()[15:], ["parent"])
        child = self.read_file("child.bin")
        self.assertEqual(child.labels()[15:], ["child"])
        self.assertEqual({event[2] for event in child.messages("event")}, {child.values("metadata")[0]["pid"]})

    def test_a_polled_client_has_no_thread(self):
        program = self.launch("mock")
        self.assertEqual(program.ask("start polled"), "started")
        self.server.greet(ACK + ACTIVATE)
        self.assertEqual(program.ask("is-on"), "0")
        self.assertEqual(program.ask("poll", "is-on"), "1")
        self.assertEqual(len(os.listdir(f"/proc/{program.process.pid}/task")), 1)
        program.ask("begin span", "end")
        program.end()
        self.assertEqual(self.server.finish().labels()[15:], ["span"])

    def test_firmware_sends_over_its_own_slow_link(self):
        run = subprocess.run(PROGRAMS / "client_firmware", capture_output=True)
        stream = Stream(run.stdout).finish()
        self.assertEqual(run.stderr, b"")
        self.assertEqual(stream.labels().count("steady"), 100)
        times = sorted({time for time, _ in stream.values("capture")})
        self.assertEqual(times, [ms * 1000000 for ms in (*range(1, 100, 10), 100)])
        self.assertEqual(stream.reported_drops(), [run.returncode])
        declared = 17 + 4 + 1  # Arm NN's terms, the schema's, and the label about drops
        self.assertEqual(len(stream.messages()) - declared + run.returncode, 120 * 8)

    def test_a_format_of_its_own_has_no_handshake(self):
        self.launch("rover", "out.bin").end()
        data = (self.folder / "out.bin").read_bytes()
        self.assertEqual((data[:10], len(data)), (b"\xa5\x08\x00\x1eRV42\0\0", 10 * (30 + 88)))
        program = self.launch("rover")
        self.server.accept()
        self.assertEqual(self.server.rest(), data)
        program.end()

    def test_a_format_of_its_own_over_the_users_two_way_link(self):
        run = subprocess.run(PROGRAMS / "client_meter", capture_output=True, text=True, timeout=60)
        self.assertEqual(run.stderr, "tracesmith: the client: dropped 4 messages\n")
        self.assertEqual(run.stdout.split("\n"), [
            "02 0100 11",  # a reading of the first width
            "01 0100 02",  # the width that the server asked for
            "02 0200 3412",
            "03 0200 6869",
            "03 0200 6869",  # the whole packet before the torn one
            "closed",
            "",
        ])


if __name__ == "__main__":
    unittest.main()
