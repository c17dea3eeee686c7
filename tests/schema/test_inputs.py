#!/usr/bin/python3
"""Schemas as people save them, at each limit, and with text that looks like C, through `gen`.
Every run has a cap on memory and CPU time."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.sax.saxutils import escape

SAVED = """<?xml version="1.0"{declaration}?>
<schema name="INDIGO" version="1.0.0">
\t<label name="FIRST-ITEM" text="café"><doc>
\t\tÇa va.

\t\tTrès bien.
\t</doc></label>
\t<category name="c"><counter name="Idle" doc="déjà" multiplier="0.25"/></category>
\t<record name="r"><field doc="é" name="x" type="{type}"/></record>
\t<constant name="k" type="r"><set field="x" value="1.5"/></constant>
</schema>
"""
# The declared encoding, the real one, a byte order mark, and the line end.
FORMS = [
    (None, "utf-8", "\ufeff", "\n"),
    ("utf-8", "utf-8", "\ufeff", "\r\n"),
    (None, "utf-16-le", "\ufeff", "\r\n"),
    ("UTF-16", "utf-16-le", "\ufeff", "\r\n"),
    ("UTF-16", "utf-16-be", "\ufeff", "\n"),
    ("UTF-8", "utf-16-le", "\ufeff", "\r\n"),
    ("ISO-8859-1", "latin-1", "", "\r\n"),
    ("windows-1252", "cp1252", "", "\n"),
]
COUNTER = '<counter name="n{i}" doc="d" cores="40000"/>'
SET = '<set field="a" value="x"/>'
TRAPS = ["*/ x", "/* x", "/", "*", "??/", "x\\", "x\\ ", '"', "%n", "a\nb", "a\\\nb", "\u202e", "{{x}}"]


def schema(body, name="s"):
    return f'<schema name="{name}" version="1.0.0">{body}</schema>'


def record(body):
    return f'<record name="r">{body}</record>'


def repeat(count, pattern):
    return "".join(pattern.format(i=i, next=i + 1) for i in range(count))


def set_caps():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


class Inputs(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        os.chdir(scratch.name)

    def gen(self, content, path="s.xml", status=0, **environment):
        """Returns the messages. Content of None is in place already."""
        if content is not None:
            Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())
        done = subprocess.run(
            [os.environ["TRACESMITH"], "gen", path, "-o", "out"],
            env={**os.environ, **environment},
            preexec_fn=set_caps,
            capture_output=True,
        )
        messages = done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, status, messages[:1000])
        return messages

    def output(self, *arguments, **environment):
        self.assertEqual(self.gen(*arguments, **environment), "")
        return {path.name: path.read_bytes() for path in Path("out").iterdir()}

    def refuses(self, content, text, status=1):
        self.assertIn(text, self.gen(content, status=status)[:2000])
        self.assertFalse(Path("out").exists())

    @staticmethod
    def save(declared, real, mark="", line_end="\n", type="f32"):
        text = SAVED.format(declaration=f' encoding="{declared}"' if declared else "", type=type)
        return (mark + text.replace("\n", line_end)).encode(real)

    def test_saved_forms_give_the_same_code_and_the_same_caret(self):
        clean = self.output(self.save(None, "utf-8"))
        message = self.gen(self.save(None, "utf-8", type="f23"), status=1)
        self.assertRegex(message, r"^s.xml:9:49: error: .*\n.*\n +\| \t {47}\^~~\n$")
        Path("à b").mkdir()
        for form in FORMS:
            with self.subTest(form):
                self.assertEqual(self.output(self.save(*form), "à b/l'été \"1\".xml"), clean)
                self.assertEqual(self.gen(self.save(*form, type="f23"), status=1), message)

    def test_a_wrong_encoding_is_named(self):
        self.refuses(self.save(None, "latin-1"), "s.xml:3:36: error: Input is not proper UTF-8")
        self.refuses(self.save("ISO-8859-1", "utf-8", "\ufeff"), "is saved as UTF-8")
        self.refuses(self.save("UTF-16", "utf-8"), "UTF-8")
        self.refuses(self.save("klingon", "utf-8"), "klingon")

    def test_a_locale_with_commas_and_a_dotless_i_changes_nothing(self):
        subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", "./commas"], check=True)
        locale = {"LOCPATH": os.getcwd(), "LC_ALL": "commas"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=locale), b",\n")
        saved = self.save(None, "utf-8")
        self.assertEqual(self.output(saved, "é.xml", **locale), self.output(saved))

    def test_entities_are_refused(self):
        bomb = repeat(30, '<!ENTITY e{i} "&e{next};&e{next};&e{next};">') + '<!ENTITY e30 "x">'
        Path("other.txt").write_text("other")
        for doctype in f"[{bomb}]", '[<!ENTITY e0 SYSTEM "other.txt">]', 'SYSTEM "other.txt"':
            self.refuses(f"<!DOCTYPE schema {doctype}>" + schema('<label name="a" text="&e0;"/>'), "DOCTYPE")

    def test_imports_that_loop_are_refused(self):
        os.symlink(".", "here")
        os.symlink("loop.xml", "loop.xml")
        Path("t.xml").write_text(schema('<import href="here/s.xml"/>', "t"))
        self.refuses(schema('<import href="here/here/t.xml"/>'), "form a cycle")
        self.refuses(schema('<import href="loop.xml"/>'), "symbolic links", 2)
        self.refuses(schema('<import href="here"/>'), "s.xml:1:48: note: it is imported here", 2)

    def test_each_limit_is_refused(self):
        for i in range(257):
            Path(f"{i}.xml").write_text(schema(f'<import href="{i + 1}.xml"/>', f"s{i}"))
        packet = '<packet name="p" id="1"/>'
        length = '<field name="n" type="u8" role="body-length"/>'
        nested = repeat(30, '<record name="r{i}">' + repeat(9, '<field name="f{i}" type="r{{next}}"/>') + "</record>")
        texts = '<string name="t" size="1048576"/>' + record('<field name="a" type="t" count="18"/>')
        for body, text in [
            (" " * (64 << 20), "limit of 64 MiB"),
            ("<doc>" * 128, "limit of 128"),
            (f"<label {repeat(200_000, 'a{i}=%r ' % '>')}/>", "limit of 4096 attributes"),
            ('<import href="0.xml"/>', "limit of 256 schemas"),
            (f'<label name="{"a" * 201}"/>', "at most 200"),
            (record(repeat(4097, '<field name="f{i}" type="u8"/>')), "limit of 4096 fields"),
            (repeat(99, '<record name="r{i}"><field name="a" type="r{next}"/></record>') + '<record name="r99"/>', "limit of 32"),
            (record('<field name="a" type="u8" count="1048577"/>'), "to 1048576"),
            (record('<reserved bytes="1048577"/>'), "to 1048576"),
            ('<string name="t" size="1048577"/>', "to 1048576"),
            (record(repeat(129, '<field name="f{i}" type="u64" count="1048576"/>')), "limit of 1 GiB"),
            (f'<header><field name="i" type="u40" role="id"/>{length}</header>{packet}', "32 bits"),
            (repeat(5, '<carried name="c{i}" initial="1" one-of="1"/>'), "limit of 4 carried"),
            (f'<category name="c">{repeat(2, COUNTER)}</category>', "would pass 65534"),
            (f'{texts}<constant name="k" type="r">{repeat(18, SET)}</constant>', "limit of 16 MiB"),
            (
                f'{nested}<record name="r30"/><header><field name="i" type="u8" role="id"/>{length}'
                f'<field name="x" type="r0"/></header>{packet}<constant name="k" type="p"/>',
                "parts",
            ),
        ]:
            with self.subTest(text):
                self.refuses(schema(body), text)

    def test_a_flood_of_faults_is_cut_short(self):
        for body in "<x/>" * 200_000, repeat(20, record(repeat(4000, '<field name="f{i}" type="u8" count="nothing"/>'))):
            self.assertIn("further errors are not shown", self.gen(schema(body), status=1))

    def test_no_name_steers_a_write(self):
        for name in "../x", "/tmp/x", "a/b", "a.b", "a&#10;b", "", "é":
            self.refuses(schema("", name), "is not a name")
            self.refuses(schema(f'<backend name="{name}"/>'), "is not a name")
        self.assertEqual(os.listdir(), ["s.xml"])

    def test_text_stays_text(self):
        body, texts = '<backend name="b"><category name="c">', []
        rest = "</category></backend>"
        for trap in TRAPS:
            texts += [trap, "y" * 88 + " " + trap + " " + "z" * 88]
        for i, text in enumerate(texts):
            quoted = escape(text, {'"': "&quot;", "\n": "&#10;"})
            info = f'doc="{quoted}" deprecated="{quoted}"' if i % 4 > 1 else f'doc="{quoted}"'
            body += f'<counter name="n{i}" title="{quoted}" units="{quoted}" description="{quoted}" {info}/>'
            rest += f"""<label name="l{i}" text="{quoted}" {info}/><event-class name="e{i}" key="k{quoted}" {info}/>
                <device name="d{i}" title="{quoted}" {info}/><counter-set name="g{i}" title="{quoted}" count="1"/>
                <enum name="m{i}" type="u8" {info}><value name="v" {info}/></enum>
                <string name="t{i}" size="4" charset="*/?\\'&quot;" {info}/>
                <packet name="p{i}" id="{i}" {info}><field name="f" type="t{i}" units="{quoted}" {info}/></packet>
                <constant name="k{i}" type="p{i}" {info}><set field="f" value="*/"/></constant>"""
        self.gen(schema(body + rest))
        sources = [str(path) for path in Path("out").glob("s_*.c")]
        subprocess.run(["gcc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", *sources], check=True)
        subprocess.run([os.environ["TRACESMITH"], "check", "s.xml", "out"], check=True)


if __name__ == "__main__":
    unittest.main()
