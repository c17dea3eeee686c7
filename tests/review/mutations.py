#!/usr/bin/python3
"""mutations.py [SEED [ROUNDS [REPEATS]]]: judges `diff` against the truth on seeded changes.

The truth is what each version's generated decoder makes of the other's bytes, whether the old
caller compiles against the new code, and whether a GUID or counter id has moved. Every break must
be reported, in the right direction, and a change that breaks nothing must raise no alarm.
Each change has a schema of its own, and one root imports them all, to share the compiler's runs.
"""

import collections
import itertools
import random
import re
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

from caller import Caller, use_every_name
from schemas import EDITS, random_change
from support import SOURCE_DIR, TRACESMITH, review, run

SAMPLE_COUNT = 90
VERSIONS = ("old", "new")
EFFECTS = ("breaks_old_reader", "breaks_new_reader", "breaks_source", "changes_meaning")
CC = ["cc", "-I", SOURCE_DIR / "tests/review/fixtures"]
STRICT = [
    "implicit-function-declaration",
    "incompatible-pointer-types",
    "pointer-sign",
    "int-conversion",
]


def draw_changes(rng, edits, folder):
    """Writes and generates both versions of each schema, drawing again those that are refused."""
    changes = {}
    imports = "".join(f'<import href="{name}.xml"/>' for name in edits)
    for version in VERSIONS:
        (folder / version).mkdir()
        (folder / version / "root.xml").write_text(
            f'<schema name="root" version="1.0.0">{imports}</schema>'
        )
    refused = set(edits)
    for attempt in itertools.count():
        if not refused:
            break
        assert attempt < 100, result.stderr
        for name in sorted(refused):
            changes[name] = dict(zip(VERSIONS, random_change(rng, name, edits[name])))
            for version in VERSIONS:
                (folder / version / f"{name}.xml").write_bytes(ET.tostring(changes[name][version]))
        result = run(TRACESMITH, "diff", folder / "old/root.xml", folder / "new/root.xml")
        refused = set(re.findall(r"/(u\d+)\.xml:\d+:\d+: error", result.stderr))
        assert refused or not result.stderr, result.stderr
    for version in VERSIONS:
        run(
            TRACESMITH,
            "gen",
            folder / version / "root.xml",
            "-o",
            folder / version / "c",
            check=True,
        )
    return changes


def headers_of(folder, name):
    return "".join(path.read_text() for path in sorted(folder.glob(f"c/{name}_*.h")))


def build_caller(folder, callers):
    for name, caller in callers.items():
        uses = use_every_name(name, headers_of(folder, name))
        (folder / f"{name}.c").write_text(f"{caller.program()}#ifdef ALL_NAMES\n{uses}#endif\n")
    lines = ['#include "caller.h"', '#include "root_schema.h"']
    lines += [f'#include "{name}.c"' for name in callers]
    (folder / "callers.c").write_text("\n".join(lines) + "\n")
    table = ",".join(f"{{write_{name}, read_{name}}}" for name in callers)
    lines = [
        f'#include "{name}.c"'
        for name in ["callers", "tracesmith", *[f"{n}_codec" for n in callers]]
    ]
    lines.append(f"static const Schema schemas[] = {{{table}}};")
    lines.append(
        f"int main(int n, char **w) {{ return run(schemas, {len(callers)}, atoi(w[1])); }}"
    )
    (folder / "main.c").write_text("\n".join(lines) + "\n")
    run(*CC, "-w", "-I", folder / "c", folder / "main.c", "-o", folder / "caller", check=True)


def fail_to_compile(folder, version):
    """The schemas whose old caller does not compile against that version's headers."""
    flags = ["-fsyntax-only", "-DALL_NAMES", *[f"-Werror={warning}" for warning in STRICT]]
    result = run(*CC, *flags, "-I", folder / version / "c", folder / "old/callers.c")
    return set(re.findall(r"/(u\d+)\.c:\d+:\d+: error", result.stderr))


def is_misread(written, read, writer_knows, reader_knows, reader_is_new):
    for path in written.keys() | read.keys():
        kind = re.sub(r"@\d+", "", path)
        if path in written and path in read:
            (number, _, name), (other, _, other_name) = (
                side[path].partition(":") for side in (written, read)
            )
            if number != other or (name and other_name and name != other_name):
                return True
        elif path in written:
            # A reader may ignore what it does not know, but a new one must not lose old packets.
            if kind in reader_knows or (reader_is_new and kind.count(".") == 1):
                return True
        elif kind in writer_knows or path == "refused":
            return True
        # A field that the writer lacks may read as zero, which only a new reader can allow for.
        elif not reader_knows.get(kind) and (read[path] != "0" or not reader_is_new):
            return True
    return False


def loses_a_name(written, read, names):
    """Whether an enum value that both versions name is read as a number with no name."""
    return any(
        value.partition(":")[2] in names and ":" not in read.get(path, ":")
        for path, value in written.items()
    )


def misread_schemas(folder, callers, writer, reader):
    lines = run(folder / writer / "caller", SAMPLE_COUNT, check=True).stdout.splitlines()
    samples = [line.split("|") for line in lines if line.split("|")[1].split()[2] != "0"]
    streams = "\n".join(stream for _, stream in samples)
    results = subprocess.run(
        [folder / reader / "caller", "0"], input=streams, capture_output=True, text=True, check=True
    )
    names = list(callers[writer])
    knows = {
        (version, name, number): callers[version][name].known_paths(sender)
        for version in VERSIONS
        for name in names
        for number, sender in (("1", "client"), ("2", "server"), ("3", "both"))
    }
    misread = set()
    for (values, stream), result in zip(samples, results.stdout.splitlines(), strict=True):
        number, sender = stream.split()[:2]
        name = names[int(number)]
        written, read = (
            dict(word.split("=") for word in text.split()) for text in (values, result)
        )
        value_names = {value.get("name") for value in callers[reader][name].schema.iter("value")}
        if name not in misread and (
            is_misread(
                written,
                read,
                knows[writer, name, sender],
                knows[reader, name, sender],
                reader == "new",
            )
            or loses_a_name(written, read, value_names)
        ):
            misread.add(name)
    return misread


def has_moved_identity(folder, name):
    pattern = r"^#define (\w+_(?:LABEL|EVENT_CLASS|COUNTER)_\w+?)(?:ZZ)? +(\S+)"
    old, new = (dict(re.findall(pattern, headers_of(folder / v, name), re.M)) for v in VERSIONS)
    return any(old[macro] != new[macro] for macro in old.keys() & new.keys())


def find_truth(folder, changes):
    callers = {v: {name: Caller(change[v]) for name, change in changes.items()} for v in VERSIONS}
    for version in VERSIONS:
        build_caller(folder / version, callers[version])
    assert not fail_to_compile(folder, "old"), "the old callers do not fit their own headers"
    return {
        "breaks_old_reader": misread_schemas(folder, callers, "new", "old"),
        "breaks_new_reader": misread_schemas(folder, callers, "old", "new"),
        "breaks_source": fail_to_compile(folder, "new"),
        "changes_meaning": {name for name in changes if has_moved_identity(folder, name)},
    }


def judge_round(rng, folder, repeats, tally):
    edits = {f"u{number}": edit for number, edit in enumerate(list(EDITS) * repeats)}
    changes = draw_changes(rng, edits, folder)
    truth = find_truth(folder, changes)
    findings = collections.defaultdict(list)
    for finding in review(folder / "old/root.xml", folder / "new/root.xml")["findings"]:
        findings[Path(finding["new"]["file"]).stem].append(finding)

    for name, change in changes.items():
        real = {effect for effect in EFFECTS if name in truth[effect]}
        said = {effect for effect in EFFECTS for finding in findings[name] if finding[effect]}
        verdict = "missed" if real - said else "false alarm" if said and not real else None
        tally[
            verdict or ("compatible" if not real else "exact" if real == said else "overstated")
        ] += 1
        if verdict or (real != said and "--verbose" in sys.argv):
            print(
                f"{verdict or 'overstated'}: {edits[name]}: truth {sorted(real)}, diff {sorted(said)}"
            )
            print(*(f"  {finding['message']}" for finding in findings[name]), sep="\n")
            print(*(f"  {ET.tostring(change[v], 'unicode')}" for v in VERSIONS), sep="\n")


def main(seed=1, rounds=1, repeats=1):
    tally = collections.Counter()
    for round_number in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            judge_round(random.Random(seed + round_number), Path(folder), repeats, tally)
    print(dict(tally))
    assert (
        tally["compatible"] and tally["exact"] and not tally["missed"] and not tally["false alarm"]
    )


main(*(int(word) for word in sys.argv[1:] if word.isdigit()))
