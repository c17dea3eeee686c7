"""Every command on a tiny input, a usual one, and one ten times larger. There is no peer."""

import contextlib
import os
import shutil
import socket
import threading
import time
from pathlib import Path
from typing import Callable, Iterator, Union

import growth_inputs
from harness import Bench, CannotRun, Cost, Growth

TARGETS = 0
SERVER = Path(__file__).resolve().parent / "growth/server.c"
# A job is run again, and its best time kept, until it has had this long.
PATIENCE_SECONDS = 0.5
CMAKE_PROJECT = """cmake_minimum_required(VERSION 3.21)
project(plant C)
find_package(Tracesmith REQUIRED)
add_library(plant STATIC)
tracesmith_generate(TARGET plant SCHEMA plant.xml)
"""

Job = Callable[[Path], Cost]


def size_bytes(path: Path) -> int:
    return sum(map(size_bytes, path.iterdir())) if path.is_dir() else path.stat().st_size


def best(job: Job, source: Path) -> Cost:
    costs = [job(source)]
    while len(costs) < 5 and sum(cost.wall_seconds for cost in costs) < PATIENCE_SECONDS:
        costs.append(job(source))
    return min(costs, key=lambda cost: cost.cpu_seconds)


def grow(work: str, job: Job, sources: list[Path]) -> Growth:
    return Growth(work, list(map(size_bytes, sources)), [best(job, source) for source in sources])


def make(bench: Bench, name: str, write: Callable[[Path, int], object], *counts: int) -> list[Path]:
    """Writes an input for each count, each in a folder of its own."""
    paths = [bench.scratch / f"{name}.{count}" / name for count in counts]
    for path, count in zip(paths, counts):
        (path.parent if path.suffix else path).mkdir(parents=True)
        write(path, count)
    return paths


def cold(bench: Bench, command: str, *options: Union[str, Path], status: int = 0) -> Job:
    """A job that runs in its input's folder, with no cache and no earlier `out`."""

    def job(source: Path) -> Cost:
        shutil.rmtree(source.parent / "out", ignore_errors=True)
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)
        return bench.cost([bench.tracesmith, command, source.name, *options], source.parent, status)

    return job


def write_schemas(path: Path, count: int) -> None:
    path.write_text(growth_inputs.schema(count))
    path.with_name("revised.xml").write_text(growth_inputs.schema(count, is_revised=True))


def schema_growth(bench: Bench) -> Iterator[Growth]:
    schemas = make(bench, "plant.xml", write_schemas, 1, 50, 500)
    yield grow("gen", cold(bench, "gen", "-o", "out"), schemas)
    yield grow("diff", cold(bench, "diff", "revised.xml", status=1), schemas)
    yield grow("site, a schema", cold(bench, "site", "-o", "out"), schemas)


def compiled_growth(bench: Bench) -> Iterator[Growth]:
    """These parse or compile the generated C, so their schemas are smaller."""

    def rebuild(source: Path) -> Cost:
        source.write_text(source.read_text() + "<!-- edited -->\n")
        return bench.cost(["cmake", "--build", "build"], source.parent)

    schemas = make(bench, "plant.xml", write_schemas, 2, 12, 120)
    for source in schemas:
        bench.output([bench.tracesmith, "gen", source, "-o", "src"], source.parent)
    yield grow("check", cold(bench, "check", "src"), schemas)
    yield grow("build", cold(bench, "build", "-o", "out"), schemas)
    for source in schemas:
        source.with_name("CMakeLists.txt").write_text(CMAKE_PROJECT)
        prefix = f"-DCMAKE_PREFIX_PATH={bench.tracesmith.parent}"
        bench.output(["cmake", "-B", "build", "-G", "Ninja", prefix], source.parent)
        bench.output(["cmake", "--build", "build"], source.parent)
    yield grow("CMake, a comment edited", rebuild, schemas)


def source_growth(bench: Bench) -> Iterator[Growth]:
    site = cold(bench, "site", "-o", "out")
    yield grow("site, C", site, make(bench, "c", growth_inputs.write_c_project, 1, 60, 600))
    yield grow("site, C++", site, make(bench, "cpp", growth_inputs.write_cpp_library, 1, 15, 150))


def send(capture: Path, address: Path) -> None:
    """Plays the client, once `record` listens."""
    with socket.socket(socket.AF_UNIX) as client, open(capture, "rb") as stream:
        while client.connect_ex(str(address)) != 0:
            time.sleep(0.0005)
        with contextlib.suppress(ConnectionError):
            client.sendfile(stream)
            client.shutdown(socket.SHUT_WR)
            while client.recv(4096):
                pass


def capture_growth(bench: Bench) -> Iterator[Growth]:
    def write_capture(path: Path, count: int) -> None:
        bench.output(["./server", path, str(count)])

    def record(capture: Path) -> Cost:
        address, saved = bench.scratch / "socket", bench.scratch / "saved.bin"
        threading.Thread(target=send, args=(capture, address), daemon=True).start()
        cost = bench.cost([bench.tracesmith, "record", "-o", saved, "--address", address])
        if size_bytes(saved) != size_bytes(capture):
            raise CannotRun(f"record saved {size_bytes(saved)} of {size_bytes(capture)} bytes")
        saved.unlink()
        return cost

    schema = bench.source_dir / "schema/examples/npu/npu.xml"
    bench.output([bench.tracesmith, "gen", schema, "-o", "npu"])
    generated = sorted(bench.scratch.glob("npu/*.c"))
    bench.output(["gcc", "-O1", "-pthread", "-Inpu", SERVER, *generated, "-o", "server"])
    captures = make(bench, "run.bin", write_capture, 1, 2000, 20000)
    for name in ("summary", "text", "jsonl", "trace", "profile"):
        yield grow(f"decode --format {name}", cold(bench, "decode", "--format", name), captures)
    yield grow("record", record, captures)
    yield grow("report, a capture", cold(bench, "report", "-o", "out.xhtml"), captures)


def profile_growth(bench: Bench) -> Iterator[Growth]:
    def write_profile(path: Path, count: int) -> None:
        path.write_text(growth_inputs.profiler_json(count))

    profiles = make(bench, "profile.json", write_profile, 2, 500, 5000)
    yield grow("report, profiler JSON", cold(bench, "report", "-o", "out.xhtml"), profiles)


def measure(bench: Bench) -> Iterator[Growth]:
    for part in (schema_growth, compiled_growth, source_growth, capture_growth, profile_growth):
        yield from part(bench)
