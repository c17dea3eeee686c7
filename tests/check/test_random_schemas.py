#!/usr/bin/python3
"""test_random_schemas.py FIRST_SEED COUNT

The C that is generated for seeded random schemas passes the check, on the host and on one more
target each.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "codec"))
from random_schema import random_schema

TARGETS = ["thumbv7m-none-eabi", "powerpc-linux-gnu", "s390x-linux-gnu", "i686-linux-gnu"]


def main(first, count):
    for seed in range(int(first), int(first) + int(count)):
        with tempfile.TemporaryDirectory() as folder:
            xml = random_schema(seed).xml()
            Path(folder, "fuzzy.xml").write_text(xml)
            target = TARGETS[seed % len(TARGETS)]
            for words in ["gen", "fuzzy.xml", "-o", "out"], ["check", "fuzzy.xml", "out", "--target", target]:
                run = subprocess.run(
                    [os.environ["TRACESMITH"], *words], cwd=folder, stderr=subprocess.PIPE, text=True
                )
                if run.returncode != 0 or run.stderr:
                    sys.exit(f"seed {seed}:\n{run.stderr}\n{xml}")
    print(f"{count} schemas pass")


if __name__ == "__main__":
    main(*sys.argv[1:])
