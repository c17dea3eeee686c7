"""`tracesmith site` beside Doxygen, both reading the same Doxyfile.

Give --doxygen, --corpus lwip=DIR and --corpus armnn=DIR (Arm NN 21.08). The other corpora are
the headers of Debian's libpulse-dev and libmbedtls-dev.
"""

import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import Iterator, Union

from harness import Bench, CannotRun, Command, Cost, Row, race

TARGETS = 9

# Doxygen at its fastest: on every processor, without Graphviz, writing nothing but HTML.
FAIR_SETTINGS = f"""
NUM_PROC_THREADS = {len(os.sched_getaffinity(0))}
HAVE_DOT = NO
GENERATE_LATEX = NO
GENERATE_TAGFILE =
HTML_OUTPUT = html
QUIET = YES
WARN_AS_ERROR = NO
WARN_LOGFILE =
"""
HEADERS_SETTINGS = "EXTRACT_ALL = YES\nRECURSIVE = YES\nSOURCE_BROWSER = YES\n"
WITHOUT_LISTINGS = """
SOURCE_BROWSER = NO
INLINE_SOURCES = NO
VERBATIM_HEADERS = NO
REFERENCES_RELATION = NO
REFERENCED_BY_RELATION = NO
"""
EDITED_FILE = "src/armnn/Profiling.cpp"
MEMORY_LIMIT_MB = 2000
SHORT_ROUNDS = 31  # noise weighs most on runs of a tenth of a second


class Project:
    """One Doxyfile, and a folder for each tool's site."""

    def __init__(self, bench: Bench, cwd: Path, settings: str) -> None:
        if bench.doxygen is None:
            raise CannotRun("give the path of Doxygen 1.18 with --doxygen")
        self.bench, self.cwd = bench, cwd
        self.our_site, self.their_site = bench.scratch / "ours", bench.scratch / "theirs"
        doxyfile = bench.scratch / "Doxyfile"
        doxyfile.write_text(f'{settings}\n{FAIR_SETTINGS}OUTPUT_DIRECTORY = "{self.their_site}"\n')
        self.ours: Command = [bench.tracesmith, "site", doxyfile, "-o", self.our_site]
        self.theirs: Command = [bench.doxygen.resolve(), doxyfile]

    def forget(self) -> None:
        remove(self.our_site)
        remove(os.environ["XDG_CACHE_HOME"])

    def warm(self) -> Cost:
        return self.bench.cost(self.ours, self.cwd)

    def cold(self) -> Cost:
        self.forget()
        return self.warm()

    def doxygen(self) -> Cost:
        remove(self.their_site)
        return self.bench.cost(self.theirs, self.cwd)

    def after_edit(self) -> Cost:
        """Adds a function at the top of a source file, which also moves all of its lines."""
        path = self.cwd / EDITED_FILE
        path.write_bytes(b"int Added%d() { return 1; }\n" % time.time_ns() + path.read_bytes())
        return self.warm()

    def cold_peak_bytes(self) -> int:
        """The most memory that a cold run's processes hold together, by sampling."""
        self.forget()
        quiet = subprocess.DEVNULL
        with subprocess.Popen(self.ours, cwd=self.cwd, stdout=quiet, stderr=quiet) as process:
            peak = 0
            while process.poll() is None:
                peak = max(peak, family_bytes(process.pid))
                time.sleep(0.05)
        return peak


def remove(folder: Union[str, Path]) -> None:
    """Also waits for the disk, so that the next run does not pay for this."""
    shutil.rmtree(folder, ignore_errors=True)
    os.sync()


def family_bytes(pid: int) -> int:
    """The proportional set size of a process and all below it."""
    try:
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) * 1024
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except (OSError, IndexError):
        return 0
    return own + sum(family_bytes(int(child)) for child in " ".join(lists).split())


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def time_row(work: str, ours: Cost, theirs: Cost, target: float) -> Row:
    our_time, their_time = ours.wall_seconds, theirs.wall_seconds
    return Row(f"site, {work}", our_time, "Doxygen", their_time, "s", target, ours.peak_bytes)


def corpus(bench: Bench, name: str) -> Path:
    if name not in bench.corpora:
        raise CannotRun(f"give the sources with --corpus {name}=DIR")
    return bench.corpora[name]


def c_rows(bench: Bench) -> Iterator[Row]:
    for name in ("pulse", "mbedtls"):
        if not Path("/usr/include", name).is_dir():
            raise CannotRun(f"lib{name}-dev is not installed")
        project = Project(bench, Path("/usr/include"), f"INPUT = {name}\n{HEADERS_SETTINGS}")
        ours, theirs = race(project.cold, project.doxygen, rounds=SHORT_ROUNDS)
        yield time_row(f"cold, {name} headers", ours, theirs, 2)
    folder = corpus(bench, "lwip") / "doc/doxygen"
    project = Project(bench, folder, (folder / "lwip.Doxyfile").read_text())
    ours, theirs = race(project.cold, project.doxygen, rounds=SHORT_ROUNDS)
    yield time_row("cold, lwIP", ours, theirs, 2)


def armnn_rows(bench: Bench) -> Iterator[Row]:
    tree = bench.scratch / "armnn"
    shutil.copytree(corpus(bench, "armnn"), tree, symlinks=True)
    settings = (tree / "docs/Doxyfile").read_text()
    project = Project(bench, tree, settings + WITHOUT_LISTINGS)
    ours, theirs = race(project.cold, project.doxygen, rounds=3)
    yield time_row("cold, Arm NN without listings", ours, theirs, 2)

    project = Project(bench, tree, settings)
    ours, edited, unedited, theirs = race(
        project.cold, project.after_edit, project.warm, project.doxygen, rounds=3
    )
    yield time_row("cold, Arm NN", ours, theirs, 1)
    our_size, their_size = megabytes(project.our_site), megabytes(project.their_site)
    yield Row("site, size, Arm NN", our_size, "Doxygen", their_size, "MB", 2)
    peak = project.cold_peak_bytes() / 1e6
    yield Row("site, memory of all processes, Arm NN", peak, "the limit", MEMORY_LIMIT_MB, "MB", 1)
    yield time_row("Arm NN after one edit", edited, theirs, 10)
    yield time_row("Arm NN after no edit", unedited, theirs, 30)


def measure(bench: Bench) -> Iterator[Row]:
    yield from c_rows(bench)
    yield from armnn_rows(bench)
