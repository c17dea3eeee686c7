"""What the review's Python tests share."""

import json
import os
import subprocess
from pathlib import Path

TRACESMITH = os.environ["TRACESMITH"]
SOURCE_DIR = Path(os.environ["SOURCE_DIR"])


def run(*command, check=False):
    result = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, timeout=300
    )
    assert not check or result.returncode == 0, f"{command}: {result.stderr[:3000]}"
    return result


def review(old, new):
    """The JSON report on two schema files."""
    result = run(TRACESMITH, "diff", old, new, "--format", "json")
    assert result.stdout and not result.stderr, result.stderr
    report = json.loads(result.stdout)
    assert result.returncode == (0 if report["passed"] else 1)
    return report


def review_texts(folder, old, new):
    (folder / "old.xml").write_text(old)
    (folder / "new.xml").write_text(new)
    return review(folder / "old.xml", folder / "new.xml")


def class_of(finding):
    """Such as "compatible" or "wire-breaking: old, new", as the manual writes it."""
    readers = [side for side in ("old", "new") if finding[f"breaks_{side}_reader"]]
    return finding["class"] + (": " + ", ".join(readers) if readers else "")
