"""What the benchmark modules share.

A module named `*_rows.py` defines `TARGETS`, how many rows with a target it gives, and
`measure(bench: Bench) -> Iterator[Row]`. Rows that it fails to give count as not met. It may
give `Growth` in place of rows.
"""

import statistics
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Callable, Optional, Sequence, Union

Command = Sequence[Union[str, Path]]


@dataclass
class Row:
    """Our cost and a peer's for the same work. Lower is better."""

    work: str
    ours: float
    peer_name: str
    peer: float
    unit: str
    target: Optional[float] = None  # the least peer / ours that meets it
    peak_bytes: Optional[int] = None

    @property
    def ratio(self) -> float:
        return self.peer / self.ours


@dataclass
class Cost:
    wall_seconds: float
    cpu_seconds: float
    peak_bytes: int  # of the largest process
    printed: str = ""


@dataclass
class Growth:
    """One job on a tiny input, a usual one, and one about ten times the usual."""

    work: str
    input_bytes: list[int]
    costs: list[Cost]


class CannotRun(Exception):
    """A peer or an input is missing."""


@dataclass
class Bench:
    tracesmith: Path
    source_dir: Path
    scratch: Path  # empty, and this module's own
    doxygen: Optional[Path]
    corpora: dict[str, Path]

    def output(self, command: Command, cwd: Optional[Path] = None) -> str:
        """Runs a command that is not timed, and returns what it printed."""
        done = subprocess.run(command, cwd=cwd or self.scratch, capture_output=True, text=True)
        if done.returncode != 0:
            raise CannotRun(f"{command[0]} exited {done.returncode}: {done.stderr[-600:]}")
        return done.stdout

    @cached_property
    def meter(self) -> Path:
        source = Path(__file__).resolve().parent / "meter/meter.c"
        self.output(["gcc", "-O2", "-static", source, "-o", ".meter"])
        return self.scratch / ".meter"

    def cost(
        self, command: Command, cwd: Optional[Path] = None, status: int = 0, listens: bool = False
    ) -> Cost:
        """Times one run, whose output is thrown away unless the caller listens."""
        figures = self.scratch / ".figures"
        done = subprocess.run(
            [self.meter, figures, *command],
            cwd=cwd or self.scratch,
            stdout=subprocess.PIPE if listens else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            check=True,
        )
        exited, wall, cpu, peak = figures.read_text().split()
        if int(exited) != status:
            raise CannotRun(f"{command[0]} exited {exited}: {done.stderr[-600:]}")
        return Cost(float(wall), float(cpu), int(peak), done.stdout or "")


def race(*runners: Callable[[], Cost], rounds: int = 5) -> list[Cost]:
    """Runs each in turn, so that noise falls on all alike, and gives each one's median."""
    results = [[runner() for runner in runners] for _ in range(rounds)]
    return [
        Cost(
            statistics.median(cost.wall_seconds for cost in costs),
            statistics.median(cost.cpu_seconds for cost in costs),
            max(cost.peak_bytes for cost in costs),
        )
        for costs in zip(*results)
    ]
