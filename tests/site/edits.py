#!/usr/bin/env python3
"""After any series of edits, a later run gives the bytes and messages of a first run.

edits.py [SEED [STEPS]]
"""

from __future__ import annotations

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Each line stands alone, so that any may be added, dropped or moved. $ and % become digits, which
# makes lines in different files refer to each other.
CODE = [
    '#include "h$.h"',
    '#include "outside.def"',
    "#define LIMIT$ %",
    "#undef LIMIT$",
    "/** Shape $. More of #f%(). */ struct S$ { /** Size %. */ virtual int size() const; int x%; };",
    "/** @copydoc S% */ class D$ : public S% { public: int size() const override { return x$; } };",
    "struct E$ : protected D% { using D%::D%; /** @name Run % */ void a(); void b(S$ s); };",
    "int S$::size() const { return f%(LIMIT$); }",
    "/** Works. @param n Count %. @ingroup g% */ int f$(int n);",
    "int f$(int n) { return n + f%(1) + v%; }",
    "/** @deprecated Since %. */ static int v$ = LIMIT%;",
    "namespace n$ { /** @todo Task %. */ enum Colour% { red$, green$ }; typedef S% Alias$; }",
    "/** @relates S% */ void free$(S% *s);",
    "/** @defgroup g$ Topic %\n@ingroup g% */",
    "/** @file\n@brief File %. @include demo.txt */",
    "/** @page p$ Page %\n@subpage p% @section s% Part\n@image html i$.svg */",
    "#ifdef LIMIT$\nstruct Maybe% {};\n#endif",
]
PROSE = ["# Title $", "## Part % {#label$}", "See @ref S$ and [it](d%.md).", "![](i$.svg)", "[TOC]"]
SETTINGS = [
    "EXTRACT_ALL = NO",
    "INLINE_SIMPLE_STRUCTS = YES",
    "HIDE_SCOPE_NAMES = YES",
    "CREATE_SUBDIRS = YES",
    "PREDEFINED = LIMIT$=%",
    "PROJECT_NUMBER = $.%",
]
DOXYFILE = """INPUT = src
RECURSIVE = YES
EXAMPLE_PATH = extra
IMAGE_PATH = extra
INCLUDE_PATH = extra
EXTRACT_ALL = YES
EXTRACT_STATIC = YES
JAVADOC_AUTOBRIEF = YES
SOURCE_BROWSER = YES
INLINE_SOURCES = YES
REFERENCES_RELATION = YES
REFERENCED_BY_RELATION = YES
"""
# The files that may exist, and the lines that they are made of.
FILES = {
    "src/h$.h": CODE,
    "src/c$.cpp": CODE,
    "src/deep/h$.h": CODE,
    "src/d$.md": PROSE,
    "extra/outside.def": ["#define LIMIT$ %"],
    "extra/demo.txt": PROSE,
    "extra/i$.svg": ["<!-- $ % -->"],
    "settings": SETTINGS,
}


class Project:
    """Files as lists of lines, which are written only when they change."""

    def __init__(self, root: Path, seed: int) -> None:
        self.root = root
        self.random = random.Random(seed)
        self.files: dict[str, list[str]] = {"src/kept.h": ["int kept;"], "settings": []}
        (root / "extra").mkdir()
        (root / "Doxyfile").write_text(DOXYFILE + "@INCLUDE = settings\n")
        for _ in range(70):
            self.add_line()

    def fill(self, pattern: str) -> str:
        first, second = self.random.choices("012", k=2)
        return pattern.replace("$", first).replace("%", second)

    def add_line(self) -> None:
        (pattern,) = self.random.choices(list(FILES), weights=[8, 6, 2, 2, 1, 1, 1, 0.3])
        lines = self.files.setdefault(self.fill(pattern), [])
        line = self.fill(self.random.choice(FILES[pattern]))
        lines.insert(self.random.randint(0, len(lines)), line)

    def edit(self) -> None:
        name = self.random.choice(sorted(self.files.keys() - {"src/kept.h"}))
        lines = self.files[name]
        kind = self.random.choice(["add", "add", "drop", "swap", "digit", "remove", "rename"])
        if kind == "add" or not lines or name == "settings":
            self.add_line()
        elif kind == "drop":
            lines.pop(self.random.randrange(len(lines)))
        elif kind == "swap":
            self.random.shuffle(lines)
        elif kind == "digit":
            at = self.random.randrange(len(lines))
            lines[at] = lines[at].translate(str.maketrans("012", "120"))
        else:
            del self.files[name]
            (self.root / name).unlink(missing_ok=True)
            if kind == "rename":
                self.files[name.translate(str.maketrans("012", "120"))] = lines

    def save(self) -> None:
        for name, lines in self.files.items():
            path, text = self.root / name, "".join(f"{line}\n" for line in lines)
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists() or path.read_text() != text:
                path.write_text(text)

    def build(self, place: Path, jobs: int) -> dict[str, bytes]:
        """The files of the site, and its messages."""
        done = subprocess.run(
            [os.environ["TRACESMITH"], "site", "Doxyfile", "-o", place / "site"],
            cwd=self.root,
            env={**os.environ, "XDG_CACHE_HOME": str(place / "cache"), "TRACESMITH_JOBS": str(jobs)},
            capture_output=True,
        )
        assert done.returncode == 0, done.stderr.decode()
        paths = (path for path in (place / "site").rglob("*") if path.is_file())
        result = {str(path.relative_to(place)): path.read_bytes() for path in paths}
        return {**result, "messages": done.stderr}


def main(seed: int = 1, steps: int = 12) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root, warm, cold = (Path(scratch, name) for name in ("project", "warm", "cold"))
        root.mkdir()
        project = Project(root, seed)
        previous: dict[str, bytes] = {}
        changes = 0
        for step in range(steps):
            for _ in range(project.random.randint(1, 2)):
                project.edit()
            project.save()
            shutil.rmtree(cold, ignore_errors=True)
            first = project.build(cold, jobs=4 if step % 2 else 1)
            later = project.build(warm, jobs=1 if step % 2 else 4)
            wrong = sorted(name for name in first | later if first.get(name) != later.get(name))
            assert not wrong, f"seed {seed}, step {step}: {wrong} differ"
            changes += first != previous
            previous = first
        assert changes > steps / 2, "the edits hardly change the site"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
