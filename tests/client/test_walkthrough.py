#!/usr/bin/python3
"""Follows the manual's walk-through word for word, in a copy of the example."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
import uuid
from pathlib import Path

SOURCE = Path(os.environ["SOURCE_DIR"])
EXAMPLE = SOURCE / "schema/examples/npu"


def blocks(*languages):
    found = re.findall(r"^```(\w+)[^\n]*\n(.*?)^```", (SOURCE / "site/walkthrough.md").read_text(), re.M | re.S)
    return [text for language, text in found if language in languages]


class Walkthrough(unittest.TestCase):
    def test_it_quotes_the_example(self):
        lines = {line.strip() for path in EXAMPLE.iterdir() for line in path.read_text().splitlines()}
        quoted = {line.strip() for text in blocks("c", "xml") for line in text.splitlines()}
        self.assertGreater(len(quoted), 20)
        self.assertEqual(quoted - lines, set())

    def test_its_commands_give_a_report(self):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
            environment = {
                **os.environ,
                "PATH": f"{Path(os.environ['TRACESMITH']).parent}:{os.environ['PATH']}",
                "TRACESMITH_ADDRESS": f"tracesmith-test-{uuid.uuid4()}",
            }
            script = "".join(blocks("sh")) + "tracesmith decode npu.bin --format trace"
            run = subprocess.run(["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
            self.assertEqual(run.returncode, 0, run.stderr)
            self.assertNotIn("Profiling is off", run.stderr)
            report = (Path(folder) / "npu.xhtml").read_text()
        for name in ("conv2", "copy weights", "stall", "Queue 3", "Active cycles", "Queue depth"):
            self.assertIn(name, run.stdout)
            self.assertIn(name, report)


if __name__ == "__main__":
    unittest.main()
