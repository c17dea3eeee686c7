#!/usr/bin/python3
"""`record`, with scripted clients. Each test has an address of its own."""

import os
import pty
import resource
import signal
import socket
import struct
import subprocess
import sys
import unittest
import uuid
from pathlib import Path

from streams import CAPTURES, SOURCE_DIR, TRACESMITH, Case, Stream

REAL = CAPTURES / "file_multilayer.client.bin"
METADATA_BYTES, DIRECTORY_END = 184, 1344

# CLIENT FILE STATUS: sends the file to the address that it is given, and reads no answer.
CLIENT = """
import os, socket, sys
address = os.environ["TRACESMITH_ADDRESS"]
data = open(sys.argv[1], "rb").read()
os.chdir("/")
client = socket.socket(socket.AF_UNIX)
client.connect(address if "/" in address else ("\\0" + address).ljust(108, "\\0"))
client.sendall(data)
print("sent")
sys.exit(int(sys.argv[2]))
"""


def sending(path=REAL, status=0):
    return ["--", sys.executable, "-ISc", CLIENT, path, str(status)]


def packet(word, body=b"", order="<"):
    return struct.pack(order + "II", word, len(body)) + body


def selection(period, uids, order="<"):
    return packet(0x40000, struct.pack(f"{order}I{len(uids)}H", period, *uids), order)


STOP = packet(0x70000) + packet(0x40000)


class Recording(Case):
    def setUp(self):
        super().setUp()
        self.address = f"tracesmith-test-{uuid.uuid4()}"

    def record(self, *arguments, status=0):
        return self.tracesmith("record", "--address", self.address, *arguments, status=status)

    def start(self, *arguments, **options):
        command = [TRACESMITH, "record", "--address", self.address, *arguments]
        self.server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        self.assertIn("Waiting", self.server.stderr.readline())

    def finish(self, status=0):
        self.errors = self.server.stderr.read()
        self.assertEqual(self.server.wait(), status, self.errors)

    def connect(self):
        client = socket.socket(socket.AF_UNIX)
        self.addCleanup(client.close)
        client.settimeout(30)
        client.connect(("\0" + self.address).ljust(108, "\0"))
        return client

    def handshake(self, *arguments):
        """Returns the client, and the server's answer to its directory."""
        self.start("-o", "run.bin", *arguments)
        client = self.connect()
        client.sendall(REAL.read_bytes()[:METADATA_BYTES])
        self.assertEqual(client.recv(99), packet(0x10000) + packet(0x60000))
        client.sendall(REAL.read_bytes()[METADATA_BYTES:DIRECTORY_END])
        return client, client.recv(99)

    def assert_files(self, **contents):
        found = {path.name.replace(".", "_"): path.read_bytes() for path in self.folder.iterdir()}
        self.assertEqual(found, contents)


class Handshake(Recording):
    def test_counters_by_name(self):
        for arguments, period, uids in [
            ([], 10000, range(10)),
            (["-c", "npu_memory", "-c", "ACTIVE cycles:1", "-p", "1.5ms"], 1500, [6, 8, 9]),
            (["-c", "Npu_Compute/Temp*, inferences_run", "-p", "250"], 250, [4, 7]),
        ]:
            client, answer = self.handshake(*arguments)
            self.assertEqual(answer, selection(period, uids))
            client.close()
            self.finish()

    def test_a_big_endian_client_gets_big_endian_answers(self):
        stream = Stream(">")
        stream.directory("NPU", [(5, 2, "Cycles", "", False, 1)])
        self.start("-o", "run.bin", "--no-timeline")
        with self.connect() as client:
            client.sendall(stream.bytes())
            self.assertEqual(
                client.recv(99), packet(0x10000, order=">") + selection(10000, [5, 6], ">")
            )
        self.finish()
        self.assert_files(run_bin=stream.bytes())

    def test_the_default_respects_counter_sets(self):
        unlimited, limited = (struct.pack("<II", 4 << 16 | count, 8) for count in (0, 1))
        data = REAL.read_bytes().replace(unlimited, limited, 1)
        self.start("-o", "run.bin", "--no-timeline")
        with self.connect() as client:
            client.sendall(data[:DIRECTORY_END])
            self.assertEqual(client.recv(99), packet(0x10000) + selection(10000, range(9)))
        self.finish()
        self.assertIn("only 1 of the set 'bus'", self.errors)

    def test_a_wrong_name_ends_the_run(self):
        self.record("-o", "run.bin", "-c", "Temprature", *sending(), status=2)
        self.assertIn("no counter 'Temprature'; did you mean 'Temperature'?", self.errors)
        self.assert_files()

    def test_list(self):
        self.assertIn(
            "Npu_Compute/Active cycles\n    Cycles in which a core did work\n"
            "    delta, in cycles, 2 cores, on NPU cluster, in the set pmu_bank (3 at once)\n",
            self.record("--list", *sending()).decode(),
        )

    def test_a_format_of_its_own_gets_no_answer(self):
        self.start(
            "-o", "run.bin", "--schema", SOURCE_DIR / "schema/examples/telemetry/telemetry.xml"
        )
        client = self.connect()
        client.sendall(bytes.fromhex("a5880004") * 3)
        client.shutdown(socket.SHUT_WR)
        self.assertEqual(client.recv(99), b"")
        self.finish()
        self.assert_files(run_bin=bytes.fromhex("a5880004") * 3)


class Ending(Recording):
    def test_ctrl_c_stops_the_client_and_keeps_whole_packets(self):
        client, _ = self.handshake()
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(client.recv(99), STOP)
        with self.assertRaises(subprocess.TimeoutExpired, msg="a slow client was left behind"):
            self.server.wait(0.5)
        rest = selection(0, []) + REAL.read_bytes()[DIRECTORY_END:]
        client.sendall(rest + packet(0x04010000, bytes(40))[:20])
        self.finish()
        self.assert_files(run_bin=REAL.read_bytes()[:DIRECTORY_END] + rest)

    def test_a_terminal_shows_totals_and_its_ctrl_c_is_no_failure(self):
        lingering = [*sending()[:3], CLIENT.replace('print("sent")', "os.read(0, 1)"), REAL, "0"]
        pid, terminal = pty.fork()
        if pid == 0:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execv(
                TRACESMITH, [TRACESMITH, "record", "-a", self.address, "-o", "run.bin", *lingering]
            )
        self.addCleanup(os.close, terminal)
        shown = b""
        while b"102 events" not in shown and b"30 s:" not in shown:
            shown += os.read(terminal, 4096)
        os.write(terminal, b"\x03")
        self.assertIn(b"102 events", shown)
        self.assertEqual(os.waitpid(pid, 0)[1], 0)
        self.assert_files(run_bin=REAL.read_bytes())

    def test_duration(self):
        self.start("-o", "run.bin", "--duration", "0.1")
        client, answer = self.connect(), b""
        client.sendall(REAL.read_bytes()[:DIRECTORY_END])
        while not answer.endswith(STOP):
            answer += client.recv(99) or self.fail("the client was not asked to stop")
        client.close()
        self.finish()
        self.assertIn("2 packets", self.errors)

    def test_a_damaged_stream_is_kept_whole(self):
        data = REAL.read_bytes() + packet(0x04010000, b"\x09" * 8) + b"more"
        Path("sent").write_bytes(data)
        self.record("-o", "run.bin", *sending("sent"), status=1)
        self.assertIn("at byte offset 22515", self.errors)
        self.assert_files(sent=data, run_bin=data)

    def test_a_client_that_leaves_within_a_packet(self):
        Path("sent").write_bytes(REAL.read_bytes()[:200])
        self.record("-o", "run.bin", *sending("sent"))
        self.assertIn("whose 16 bytes are not saved", self.errors)
        self.assertEqual(Path("run.bin").read_bytes(), REAL.read_bytes()[:METADATA_BYTES])

    def test_a_wrong_length_loses_nothing(self):
        data = REAL.read_bytes() + struct.pack("<II", 0x04010000, 1 << 20) + REAL.read_bytes() * 9
        Path("sent").write_bytes(data)
        self.record("-o", "run.bin", *sending("sent"), status=1)
        self.assertIn("at byte offset 22507", self.errors)
        self.assert_files(sent=data, run_bin=data)

    def test_a_full_disk_keeps_what_is_whole(self):
        limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
        self.start("-o", "run.bin", preexec_fn=limit)
        client = self.connect()
        client.sendall(REAL.read_bytes()[:METADATA_BYTES])
        client.recv(99)
        client.sendall(REAL.read_bytes()[METADATA_BYTES:])
        self.finish(status=2)
        self.assertIn("cannot write 'run.bin'", self.errors)
        self.assertIn(f"in 'run.bin': only the first {METADATA_BYTES}", self.errors)
        self.assert_files(run_bin=REAL.read_bytes()[:METADATA_BYTES])


class Files(Recording):
    EARLIER = Stream().bytes()

    def test_a_good_run_replaces_an_earlier_capture(self):
        Path("run.bin").write_bytes(self.EARLIER)
        self.assertEqual(self.record("-o", "run.bin", *sending()), b"sent\n")
        self.assert_files(run_bin=REAL.read_bytes())

    def test_a_failed_run_does_not(self):
        Path("run.bin").write_bytes(self.EARLIER)
        self.record("-o", "run.bin", "--", "./absent", status=2)
        self.record("-o", "run.bin", "--", "true", status=1)
        self.assertIn("no client sent a packet", self.errors)
        self.record("-o", "run.bin", *sending(status=3), status=1)
        self.assertRegex(self.errors, "exit status 3\n.* in 'run.2.bin'")
        self.assert_files(run_bin=self.EARLIER, run_2_bin=REAL.read_bytes())

    def test_two_runs_at_once_keep_both_captures(self):
        for earlier in (None, self.EARLIER):
            if earlier:
                Path("run.bin").write_bytes(earlier)
                Path("run.2.bin").unlink()
            client, _ = self.handshake()
            self.tracesmith("record", "--address", f"{self.address}-2", "-o", "run.bin", *sending())
            client.close()
            self.finish()
            self.assert_files(
                run_bin=REAL.read_bytes(), run_2_bin=REAL.read_bytes()[:DIRECTORY_END]
            )

    def test_a_kill_leaves_the_earlier_capture_and_what_had_come(self):
        Path("run.bin").write_bytes(self.EARLIER)
        self.handshake()
        self.server.kill()
        self.server.wait()
        self.assertEqual(Path("run.bin").read_bytes(), self.EARLIER)
        (part,) = self.folder.glob("run.bin.*.part")
        self.assertIn("stream_metadata", self.decode(part.read_bytes(), "summary"))
        self.record("-o", "run.bin", *sending())
        self.assertEqual(Path("run.bin").read_bytes(), REAL.read_bytes())

    def test_an_unwritable_folder_is_refused_before_the_program_runs(self):
        Path("run.bin").write_bytes(self.EARLIER)
        self.fail_in_read_only_folder("record", "-a", self.address, "-o", "run.bin", *sending())
        self.assert_files(run_bin=self.EARLIER)

    def test_a_private_capture_stays_private(self):
        Path("run.bin").touch(0o600)
        self.record("-o", "run.bin", *sending())
        self.assertEqual(Path("run.bin").stat().st_mode & 0o777, 0o600)

    def test_a_capture_is_not_written_to_a_terminal(self):
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        self.record("-o", os.ttyname(ends[1]), "--", "true", status=2)
        self.assertIn("not for a terminal", self.errors)

    def test_other_files_need_force(self):
        Path("main.c").write_text("int main;")
        self.record("-o", "main.c", *sending(), status=2)
        self.assert_files(main_c=b"int main;")
        self.record("-o", "main.c", "--force", *sending())
        self.assert_files(main_c=REAL.read_bytes())

    def test_standard_output_holds_only_the_capture(self):
        self.assertEqual(self.record("-o", "-", *sending()), REAL.read_bytes())

    def test_each_client_gets_a_capture(self):
        first, _ = self.handshake()
        with self.connect() as second:
            second.sendall(self.EARLIER)
            second.recv(99)
        first.close()
        self.finish()
        self.assert_files(run_bin=REAL.read_bytes()[:DIRECTORY_END], run_2_bin=self.EARLIER)


class Addresses(Recording):
    def test_a_path_is_a_socket_file_that_never_replaces_a_file(self):
        self.address = "./socket"
        with socket.socket(socket.AF_UNIX) as stale:
            stale.bind(self.address)
        self.record("-o", "run.bin", *sending())
        Path("socket").write_text("mine")
        self.record("-o", "other.bin", *sending(), status=2)
        self.assert_files(run_bin=REAL.read_bytes(), socket=b"mine")

    def test_an_address_in_use(self):
        self.start("-o", "run.bin")
        self.record("-o", "other.bin", status=2)
        self.assertIn("another server is there", self.errors)

    @unittest.skipUnless(os.geteuid() == 0, "only root can be another user")
    def test_other_users_are_refused_by_default(self):
        def connect_as_nobody():
            os.seteuid(65534)
            try:
                client = self.connect()
            finally:
                os.seteuid(0)
            return client

        self.start("-o", "run.bin")
        self.assertEqual(connect_as_nobody().recv(99), b"")
        self.server.terminate()
        self.finish(status=1)
        self.assertIn("of user 65534", self.errors)

        self.start("-o", "run.bin", "--any-user")
        with connect_as_nobody() as client:
            client.sendall(Stream().bytes())
            self.assertEqual(client.recv(8), packet(0x10000))
        self.finish()

    def test_wrong_usage(self):
        for arguments, message in [
            ([], "give either -o CAPTURE or --list"),
            (["-o", "x", "./program"], "write -- before the command"),
            (["-o", "x", "--period", "fast"], "'fast' is no time"),
            (["-o", "x", "--address", "a" * 108], "an address takes 1 to 107 bytes"),
        ]:
            self.record(*arguments, status=2)
            self.assertIn(message, self.errors)
        self.assert_files()


if __name__ == "__main__":
    unittest.main()
