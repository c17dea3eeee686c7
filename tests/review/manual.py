#!/usr/bin/python3
"""Every rule is in the manual, and every example there gives its rule and class."""

import re
import tempfile
from pathlib import Path

from support import SOURCE_DIR, class_of, review_texts

rules_page = (SOURCE_DIR / "site/review.md").read_text().partition("\n## Rules\n")[2]
example = re.search(r"```xml\n(.*?)```", rules_page, re.S)[1]
rows = [
    [cell.strip().strip("`") for cell in line.split("|")[1:-1]]
    for line in rules_page.splitlines()
    if line.startswith("| `")
]

sentences = (SOURCE_DIR / "templates/review/sentences.txt").read_text()
worded = set(re.findall(r"\{\{<([a-z-]+)\}\}", sentences[sentences.index("{{<field-added}}") :]))
assert worded == {row[0] for row in rows}, worded ^ {row[0] for row in rows}

faults = []
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "shared.xml").write_text(
        '<schema name="shared" version="1.0.0"><label name="site"/></schema>'
    )
    for rule, before, after, expected in rows:
        if before and before in example:
            assert example.count(before) == 1, before
            old, new = example, example.replace(before, after)
        else:
            assert example.count(after) == 1, after
            old, new = example.replace(after, before), example
        found = [(f["rule"], class_of(f)) for f in review_texts(folder, old, new)["findings"]]
        if (rule, expected) not in found:
            faults.append(f"{rule}, {expected}: {before!r} -> {after!r} gives {found}")
assert not faults, "\n".join(faults)
