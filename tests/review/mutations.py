#!/usr/bin/python3
"""Judges `diff` against the truth, on the changes in cases.py and on seeded ones.

The truth is what each version's generated decoder makes of the other's bytes, whether the old
caller compiles against the new code, and whether a GUID or counter id has moved. Every break must
be reported, in the right direction, and a change that breaks nothing must raise no alarm.
Each change has a schema of its own, and one root imports them all, to share the compiler's runs.
"""

import argparse
import collections
import random
import re
import subprocess
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

from caller import Caller, use_every_name
from cases import CASES, versions_of
from schemas import EDITS, random_change
from support import SOURCE_DIR, TRACESMITH, review, run

SAMPLE_COUNT = 120
BATCHES = "4"
VERSIONS = ("old", "new")
EFFECTS = ("breaks_old_reader", "breaks_new_reader", "breaks_source", "changes_meaning")
CC = ["cc", "-I", SOURCE_DIR / "tests/review/fixtures"]
STRICT = [
    "implicit-function-declaration",
    "incompatible-pointer-types",
    "pointer-sign",
    "int-conversion",
]


def write_changes(folder, changes):
    imports = "".join(f'<import href="{name}.xml"/>' for name in changes)
    for version in VERSIONS:
        (folder / version).mkdir(exist_ok=True)
        (folder / version / "root.xml").write_text(
            f'<schema name="root" version="1.0.0">{imports}</schema>'
        )
        for name, change in changes.items():
            (folder / version / f"{name}.xml").write_bytes(ET.tostring(change[version]))


def draw_changes(rng, edits, folder):
    """Both versions of each schema, drawn again until the loader takes them."""
    changes = {}
    refused = set(edits)
    for _ in range(100):
        drawn = {n: dict(zip(VERSIONS, random_change(rng, n, edits[n]))) for n in sorted(refused)}
        changes |= drawn
        write_changes(folder, drawn)
        result = run(TRACESMITH, "diff", folder / "old/root.xml", folder / "new/root.xml")
        refused = set(re.findall(r"/(s\d+)\.xml:\d+:\d+: error", result.stderr))
        if not refused:
            break
    assert not result.stderr, result.stderr
    return changes


def mirror(name):
    return f"s{int(name[1:]) + 10000}"


def mirrored_changes(changes):
    """Where a magic number allows both byte orders, these write the one that encoders do not."""
    mirrored = collections.defaultdict(dict)
    for name, change in changes.items():
        if all(
            schema.find(".//field[@role='byte-order']") is not None for schema in change.values()
        ):
            for version, schema in change.items():
                text = re.sub(rf"{name}(?!\d)", mirror(name), ET.tostring(schema, "unicode"))
                other = mirrored[mirror(name)][version] = ET.fromstring(text)
                other.set("byte-order", "little" if schema.get("byte-order") == "big" else "big")
    return mirrored


def headers_of(folder, name):
    return "".join(path.read_text() for path in sorted(folder.glob(f"c/{name}_*.h")))


def build_caller(folder, callers):
    for name, caller in callers.items():
        headers = headers_of(folder, name)
        (folder / f"{name}.c").write_text(
            f"{caller.program(headers)}#ifdef ALL_NAMES\n{use_every_name(name, headers)}#endif\n"
        )
    lines = ['#include "caller.h"', '#include "root_schema.h"']
    lines += [f'#include "{name}.c"' for name in callers]
    (folder / "callers.c").write_text("\n".join(lines) + "\n")
    table = ",".join(
        f"{{write_{n}, read_{n}, write_batches_{n}, read_batches_{n}}}" for n in callers
    )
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
    return set(re.findall(r"/(s\d+)\.c:\d+:\d+: error", result.stderr))


def knows(schema, other, path):
    """Whether a version has the value. Where both have arrays, the shorter lacks some elements."""
    kind = ""
    for step in path.split(".")[1:]:
        name, _, index = step.partition("@")
        kind += "." + name
        if kind not in schema:
            return False
        if index and schema[kind].count and kind in other and other[kind].count:
            if int(index) >= schema[kind].count:
                return False
    return True


def is_misread(written, read, writer, reader, reader_is_new):
    """`writer` and `reader` say what each version knows. An enum's value is NUMBER:NAME."""
    if "refused" in read:
        return True
    for path in written.keys() & read.keys():
        if written[path] != read[path]:
            number, _, name = written[path].partition(":")
            other, is_enum, other_name = read[path].partition(":")
            if number != other or (name and is_enum and (other_name or name in reader["names"])):
                return True
    for path in written.keys() - read.keys():
        # A reader may ignore what it does not know, but a new one must not lose old packets.
        if knows(reader, writer, path) or (reader_is_new and path.count(".") == 1):
            return True
    for path in read.keys() - written.keys():
        if knows(writer, reader, path):
            return True
        # A field that the writer lacks may read as zero, which only a new reader can allow for.
        is_zero = read[path].partition(":")[0] in ("0", "")
        if not reader[re.sub(r"@\d+", "", path)].is_constant and not (is_zero and reader_is_new):
            return True
    return False


def misread_schemas(folder, callers, writer, reader):
    lines = run(folder / writer / "caller", SAMPLE_COUNT, check=True).stdout.splitlines()
    samples = [line.split("|") for line in lines if line.split("|")[1].split()[2] != "0"]
    streams = "\n".join(stream for _, stream in samples)
    results = subprocess.run(
        [folder / reader / "caller", "0"], input=streams, capture_output=True, text=True, check=True
    )
    names = list(callers[writer])
    known = {
        (version, name, number): caller.known_paths(sender)
        | {"names": {value.get("name") for value in caller.schema.iter("value")}}
        for version in VERSIONS
        for name, caller in callers[version].items()
        for number, sender in (("1", "client"), ("2", "server"), ("3", "both"), (BATCHES, "both"))
    }
    misread = set()
    for (values, stream), result in zip(samples, results.stdout.splitlines(), strict=True):
        number, sender, _ = stream.split(maxsplit=2)
        name = names[int(number)]
        if name in misread or values == result:
            continue
        written, read = (
            dict(word.split("=") for word in text.split())
            for text in (values * (sender != BATCHES), result)
        )
        sides = known[writer, name, sender], known[reader, name, sender]
        if is_misread(written, read, *sides, reader == "new"):
            misread.add(name)
    return misread


def has_moved_identity(folder, name):
    pattern = r"^#define (\w+_(?:LABEL|EVENT_CLASS|COUNTER)_\w+?)(?:ZZ)? +(\S+)"
    old, new = (dict(re.findall(pattern, headers_of(folder / v, name), re.M)) for v in VERSIONS)
    return any(old[macro] != new[macro] for macro in old.keys() & new.keys())


def has_emptied_items(folder, name):
    """Whether a list that callers read through `items` is now read through a function."""
    old, new = (headers_of(folder / version, name) for version in VERSIONS)
    lists = re.findall(r"(\w+)_next\((\w+) \*list", new)
    return any(f"}} {type_};" in old and f"{stem}_next(" not in old for stem, type_ in lists)


def find_truth(folder, changes):
    callers = {v: {name: Caller(change[v]) for name, change in changes.items()} for v in VERSIONS}
    for version in VERSIONS:
        root = folder / version / "root.xml"
        run(TRACESMITH, "gen", root, "-o", folder / version / "c", check=True)
        build_caller(folder / version, callers[version])
    assert not fail_to_compile(folder, "old"), "the old callers do not fit their own headers"
    return {
        "breaks_old_reader": misread_schemas(folder, callers, "new", "old"),
        "breaks_new_reader": misread_schemas(folder, callers, "old", "new"),
        "breaks_source": fail_to_compile(folder, "new")
        | {name for name in changes if has_emptied_items(folder, name)},
        "changes_meaning": {name for name in changes if has_moved_identity(folder, name)},
    }


def judge(folder, changes):
    """Gives each change's name, its real effects, those that `diff` found, and its findings."""
    with_mirrors = changes | mirrored_changes(changes)
    write_changes(folder, with_mirrors)
    findings = collections.defaultdict(list)
    for finding in review(folder / "old/root.xml", folder / "new/root.xml")["findings"]:
        findings[Path(finding["new"]["file"]).stem].append(finding)
    truth = find_truth(folder, with_mirrors)
    for name in changes:
        real = {effect for effect in EFFECTS if truth[effect] & {name, mirror(name)}}
        said = {effect for effect in EFFECTS for finding in findings[name] if finding[effect]}
        yield name, real, said, findings[name]


def verdict_on(real, said):
    if real == said:
        return "exact" if real else "compatible"
    return "missed" if real - said else "overstated" if real else "false alarm"


def show(verdict, title, change, real, said, findings):
    print(f"{verdict}: {title}: truth {sorted(real)}, diff {sorted(said)}")
    print(*(f"  {finding['message']}" for finding in findings), sep="\n")
    print(*(f"  {ET.tostring(change[v], 'unicode')}" for v in VERSIONS), sep="\n", flush=True)


def judge_cases(folder):
    cases = {f"s{number}": case for number, case in enumerate(CASES)}
    changes = {name: dict(zip(VERSIONS, versions_of(name, case))) for name, case in cases.items()}
    tally = collections.Counter()
    for name, real, said, findings in judge(folder, changes):
        title, readers, _ = cases[name]
        verdict = verdict_on(real, said)
        if real - {"breaks_source"} != {f"breaks_{reader}_reader" for reader in readers.split()}:
            verdict = "unexpected"
        if real != said or verdict == "unexpected":
            show(verdict, title, changes[name], real, said, findings)
        tally[verdict] += 1
    return tally


def judge_round(rng, folder, titles):
    edits = {f"s{number}": title for number, title in enumerate(titles)}
    changes = draw_changes(rng, edits, folder)
    tally = collections.Counter()
    for name, real, said, findings in judge(folder, changes):
        if real != said:
            show(verdict_on(real, said), edits[name], changes[name], real, said, findings)
        tally[verdict_on(real, said)] += 1
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", action="store_true", help="judge cases.py instead")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1, help="each takes the next seed")
    parser.add_argument("--repeats", type=int, default=1, help="of each edit in a round")
    parser.add_argument("--only", default="", help="a pattern for the names of edits")
    options = parser.parse_args()
    titles = [title for title in EDITS if re.search(options.only, title)] * options.repeats
    tally = collections.Counter()
    for seed in range(options.seed, options.seed + options.rounds):
        with tempfile.TemporaryDirectory() as folder:
            if options.cases:
                tally += judge_cases(Path(folder))
            else:
                tally += judge_round(random.Random(seed), Path(folder), titles)
    print(dict(tally))
    # A break may be put down to both readers where one copes by luck, but not in the kept cases.
    allowed = set() if options.cases else {"overstated"}
    assert tally.keys() - allowed == {"compatible", "exact"}


main()
