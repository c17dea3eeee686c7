"""A scripted server on an address of its own, and the programs that talk to it."""

import os
import socket
import struct
import subprocess
import tempfile
import unittest
import uuid
from pathlib import Path

from gator import Stream

PROGRAMS = Path.cwd()
CAPTURES = Path(os.environ["SOURCE_DIR"]) / "tests/captures"
PATIENCE_SECONDS = 60


def command(number, body=b""):
    return struct.pack("<II", number << 16, len(body)) + body


def select(period_us, *uids):
    return command(4, struct.pack(f"<I{len(uids)}H", period_us, *uids))


ACK, REQUEST, ACTIVATE, DEACTIVATE = command(1), command(3), command(6), command(7)


class Server:
    def __init__(self, path=None):
        self.address = str(path or f"tracesmith-test-{uuid.uuid4()}")
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.bind(self.address if path else f"\0{self.address}".ljust(108, "\0"))
        self.listener.listen()
        self.listener.settimeout(PATIENCE_SECONDS)
        self.link = None

    def accept(self):
        self.close_link()
        self.link = self.listener.accept()[0]
        self.link.settimeout(PATIENCE_SECONDS)
        self.stream = Stream()
        self._seen = 0

    def greet(self, answer=ACK + ACTIVATE):
        self.accept()
        self.expect("metadata")
        self.send(answer)

    def send(self, data):
        self.link.sendall(data)

    def expect(self, kind):
        """Reads up to the next packet of that kind."""
        while True:
            for packet in self.stream.packets[self._seen :]:
                self._seen += 1
                if packet.kind == kind:
                    return packet
            data = self.link.recv(1 << 16)
            assert data, f"the client left without sending a {kind}"
            self.stream.feed(data)

    def rest(self):
        return b"".join(iter(lambda: self.link.recv(1 << 20), b""))

    def finish(self):
        self.stream.feed(self.rest())
        return self.stream.finish()

    def close_link(self):
        if self.link:
            self.link.close()

    def close(self):
        self.close_link()
        self.listener.close()


class Program:
    def __init__(self, command_line, address, folder, **options):
        # Even by mistake, no test can reach the address that a real server would use.
        environment = {**os.environ, "TRACESMITH_ADDRESS": address, "ASAN_OPTIONS": "detect_leaks=0"}
        self.errors = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            command_line, cwd=folder, env=environment, encoding="utf-8", bufsize=1,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors, **options,
        )

    def tell(self, line):
        self.process.stdin.write(line + "\n")

    def hear(self):
        return self.process.stdout.readline().rstrip("\n")

    def ask(self, *lines):
        """Returns the answer to the last line."""
        return [(self.tell(line), self.hear())[1] for line in lines][-1]

    def end(self, status=0):
        """Lets it exit, and returns the lines of its standard error."""
        self.process.stdin.close()
        self.process.wait(PATIENCE_SECONDS)
        self.errors.seek(0)
        text = self.errors.read()
        assert self.process.returncode == status, f"exit {self.process.returncode}: {text}"
        return text.splitlines()

    def close(self):
        self.process.kill()
        self.process.__exit__(None, None, None)
        self.errors.close()


class ClientTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.server = self.serve()

    def serve(self, path=None):
        server = Server(path)
        self.addCleanup(server.close)
        return server

    def launch(self, name, *arguments, **options):
        command_line = [PROGRAMS / f"client_{name}", *map(str, arguments)]
        program = Program(command_line, self.server.address, self.folder, **options)
        self.addCleanup(program.close)
        return program

    def start(self, program, options="", answer=ACK + ACTIVATE):
        program.tell(f"start {options}")
        self.server.greet(answer)
        self.assertEqual(program.hear(), "started")
        return program

    def read_file(self, name):
        return Stream((self.folder / name).read_bytes()).finish()
