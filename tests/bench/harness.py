"""What the benchmark modules share.

A module named `*_rows.py` defines `TARGETS`, how many rows with a target it gives, and
`measure(bench: Bench) -> Iterator[Row]`. Rows that it fails to give count as not met.
"""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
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
    peak_bytes: int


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

    def cost(self, command: Command, cwd: Optional[Path] = None, status: int = 0) -> Cost:
        """Times one run, whose output is thrown away."""
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=cwd or self.scratch, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, wait_status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        if process.returncode != status:
            raise CannotRun(f"{command[0]} exited {process.returncode}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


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
