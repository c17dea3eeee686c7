#!/usr/bin/python3
"""Any word of the codec's templates may name a field, in any role, and the C stays right.

So a variable that a template gains, and gen/layout/namer.c does not know, fails here.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

TEMPLATES = Path(__file__).resolve().parents[2] / "templates/c/codec"
# With a magic number, a bit word, a counted list and a trimmed tail, a function has each variable.
SCHEMA = """<schema name="words" version="1.0.0">
  <carried name="width" initial="4" one-of="4 8"/>
  <string name="text" length="u8" terminated="true" pad="4"/>
  <record name="members">{members}</record>
  <packet name="variables" id="1" trim="2">
    <field name="x_magic" type="u16" value="0x1234" role="byte-order"/>
    <field name="x_offset" type="u16"/>
    <bits type="u8"><field name="x_count" bits="3-0"/></bits>
    {counts}
    <field name="x_sized" type="u64" size="width"/>
    <field name="x_texts" type="text" count="x_count"/>
    {lists}
    <field name="x_tail" type="text" at="x_offset"/>
  </packet>
</schema>"""


def template_words():
    text = "".join(path.read_text() for path in TEMPLATES.iterdir())
    code = re.sub(r"(?s){{.*?}}|/\*.*?\*/", " ", text)
    return sorted(set(re.findall(r"\b[a-z]\w*", code)) - {"rest"})


def main():
    words = template_words()
    assert {"at", "value", "swapped", "memset"} <= set(words)
    schema = SCHEMA.format(
        members="".join(f'<field name="{word}" type="u8"/>' for word in words),
        counts="".join(f'<field name="{word}" type="u8"/>' for word in words),
        lists="".join(f'<field name="x_{i}" type="u8" count="{word}"/>' for i, word in enumerate(words)),
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "words.xml").write_text(schema)
        for command in (
            [os.environ["TRACESMITH"], "gen", "words.xml", "-o", "out"],
            ["gcc", "-std=c99", "-Wall", "-Wshadow", "-Werror", "-fsyntax-only", "out/words_codec.c"],
            ["g++", "-xc++", "-Wall", "-Werror", "-fsyntax-only", "out/words_codec.c"],
        ):
            subprocess.run(command, cwd=folder, check=True)
    print(f"{len(words)} words are safe as names")


if __name__ == "__main__":
    main()
