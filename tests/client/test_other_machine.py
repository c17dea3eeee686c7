#!/usr/bin/python3
"""The client on a 32-bit, big-endian machine that has no 64-bit atomics."""

import os
import subprocess
import unittest
from pathlib import Path

from gator import all_uids
from rig import ACK, ACTIVATE, ClientTest, Program, select

SOURCE_DIR = Path(os.environ["SOURCE_DIR"])
EXAMPLE = SOURCE_DIR / "schema/examples/npu"
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Werror"]


class PowerPC(ClientTest):
    def build(self, *sources):
        def run(*command):
            subprocess.run(command, cwd=self.folder, check=True)

        run(os.environ["TRACESMITH"], "gen", EXAMPLE / "npu.xml", "-o", "src", "--stubs", EXAMPLE)
        files = [file for folder, pattern in sources for file in folder.glob(pattern)]
        run("powerpc-linux-gnu-gcc", *STRICT, "-static", "-pthread", "-Isrc", *files)
        program = Program(["qemu-ppc", "a.out"], self.server.address, self.folder)
        self.addCleanup(program.close)
        return program

    def test_the_npu_example_writes_the_same_stream(self):
        program = self.build((EXAMPLE, "*.c"), (self.folder, "src/*.c"))
        self.server.greet(ACK + ACTIVATE + select(10000, 5, 9))
        stream = self.server.finish()
        self.assertEqual(program.end(), [])
        self.assertEqual(all_uids(stream.values("directory")[0]), list(range(10)))
        self.assertEqual(stream.values("selection"), [(10000, [5, 9])])
        self.assertEqual({tuple(values) for _, values in stream.values("capture")}, {(5, 9)})
        self.assertIn(("label", 0x909D3EEBF6BFCD62, "name"), stream.messages())
        self.assertEqual(len(stream.messages("event")), 816)

    def test_counts_go_past_32_bits(self):
        self.build((SOURCE_DIR, "tests/client/tally.c")).end()


if __name__ == "__main__":
    unittest.main()
