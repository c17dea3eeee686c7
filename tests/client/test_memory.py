#!/usr/bin/python3
"""How much memory the client reserves, and that it gives back what a backlog took."""

import os
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rig import ClientTest

V1, V2 = "sys/fs/cgroup/memory/{}memory.limit_in_bytes", "sys/fs/cgroup/{}memory.max"
MEBIBYTE = 1 << 20


class Limits(ClientTest):
    def default_mebibytes(self, groups, files):
        root = Path(tempfile.mkdtemp(dir=self.folder))
        for name, content in {"proc/self/cgroup": groups, **files}.items():
            if content is not None:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_text(f"{content * MEBIBYTE if isinstance(content, int) else content}\n")
        return int(self.launch("memory", "default", root).hear())

    def test_control_groups(self):
        unlimited = self.default_mebibytes(None, {})
        self.assertGreater(unlimited, 40)
        hybrid = "12:pids:/other\n11:memory:/a/b\n0::/other"
        for name, groups, files, expected in [
            ("a container", "0::/", {V2.format(""): 256}, 32),
            ("with no /proc", None, {V2.format(""): 256}, 32),
            ("that sees the host's name for it", hybrid, {V1.format(""): 256}, 32),
            ("a service", "0::/a b.slice/c:d", {V2.format("a b.slice/c:d/"): 320}, 40),
            ("its slice", "0::/a/b", {V2.format("a/b/"): "max", V2.format("a/"): 160}, 20),
            ("the least", "0::/a/b", {V2.format("a/b/"): 320, V2.format(""): 240}, 30),
            ("version 1", hybrid, {V1.format("a/b/"): 256, V1.format("other/"): 160}, 32),
            ("another's", "0::/a", {V2.format("ab/"): 256, V2.format("a/b/"): 256}, unlimited),
            ("a long name", "0::/a" + "/long" * 400, {V2.format("a/"): 256}, 32),
            ("a small one", "0::/", {V2.format(""): 8}, 16),
            ("none", hybrid, {V1.format(""): "9223372036854771712", V2.format(""): "max"}, unlimited),
            ("nonsense", "\0:\n::", {V1.format(""): "9" * 99, V2.format(""): ""}, unlimited),
        ]:
            with self.subTest(name):
                self.assertEqual(self.default_mebibytes(groups, files), expected)

    @unittest.skipUnless(Path("/sys/kernel/mm/transparent_hugepage").exists(), "no huge pages")
    def test_what_goes_back_is_kept_from_huge_pages(self):
        program = self.launch("memory", "reserve")
        given_back_kib = (int(program.hear()) - 16) * 1024
        maps = Path(f"/proc/{program.process.pid}/smaps").read_text()
        sizes = re.findall(r"^Size: +(\d+) kB\n(?:(?!VmFlags).*\n)*VmFlags:.* nh", maps, re.M)
        self.assertTrue(any(0 <= int(size) - given_back_kib <= 1024 for size in sizes), sizes)


class Backlog(ClientTest):
    def test_by_default_a_burst_is_held_and_its_memory_given_back(self):
        program = self.launch("backlog")
        self.server.greet()
        self.assertLess(int(program.hear()), 3)
        self.assertGreater(int(program.ask("")), 35)
        with ThreadPoolExecutor() as pool:
            reading = pool.submit(self.server.rest)
            flushed, _, flushed_again, dropped = (int(program.ask("")) for _ in range(4))
        program.end()
        self.assertLess(max(flushed, flushed_again), 24)
        decode = [os.environ["TRACESMITH"], "decode", "-", "--format", "summary"]
        summary = subprocess.run(decode, input=reading.result(), capture_output=True, check=True)
        self.assertEqual(dropped, 0)
        self.assertRegex(summary.stdout, rb" 128,000 +event\n")

    def run_memory(self, mode):
        program = self.launch("memory", mode)
        numbers = list(map(int, program.hear().split()))
        self.assertEqual(program.end(), [])
        return numbers

    def test_pages_go_back_in_whatever_order_blocks_were_freed(self):
        self.assertLess(self.run_memory("bursts")[0], 200)

    def test_no_page_goes_back_under_a_writer_and_no_block_is_lost(self):
        self.assertEqual(self.run_memory("race"), [0])

    def test_a_child_does_not_keep_its_parent_s_backlog(self):
        child_kib, dropped_by_child, parent_kib = self.run_memory("fork")
        self.assertLess(child_kib, 18 * 1024)
        self.assertEqual(dropped_by_child, 0)
        self.assertGreater(parent_kib, 30 * 1024)


if __name__ == "__main__":
    unittest.main()
