#!/usr/bin/python3
"""Users' text stays text in each format, and waivers are read however they were saved."""

import codecs
import ctypes
import ctypes.util
import html.parser
import json
import re
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path
from xml.sax.saxutils import quoteattr

from support import TRACESMITH, run

TEXTS = [
    "*/ ??/ ]]> --> {{x}} %s é",
    "<script>alert(1)</script> <img src=x> </details> &amp; \"'",
    "a | b \\| `c` ``` *d* _e_ ~~f~~ $g$ \\",
    "[x](javascript:alert(1)) ![y](z) <javascript:w> [^1]",
    "@name #12 a@example.org www.example.org https://example.org",
    "one\n\n# two\tthree\r",
]
OWN_TAGS = set(
    "h2 h3 p ul li strong table thead tbody tr th td br code pre details summary span".split()
)


class Page(html.parser.HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.pieces = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.pieces.append(data)


def render_as_github(markdown):
    cmark, extensions = (
        ctypes.CDLL(ctypes.util.find_library(name))
        for name in ("cmark-gfm", "cmark-gfm-extensions")
    )
    for function in "parser_new", "find_syntax_extension", "parser_finish":
        getattr(cmark, "cmark_" + function).restype = ctypes.c_void_p
    cmark.cmark_render_html.restype = ctypes.c_char_p
    extensions.cmark_gfm_core_extensions_ensure_registered()
    keeps_html = 1 << 17
    parser = ctypes.c_void_p(cmark.cmark_parser_new(keeps_html))
    for name in b"table", b"autolink", b"strikethrough":
        extension = ctypes.c_void_p(cmark.cmark_find_syntax_extension(name))
        cmark.cmark_parser_attach_syntax_extension(parser, extension)
    cmark.cmark_parser_feed(parser, markdown.encode(), ctypes.c_size_t(len(markdown.encode())))
    document = ctypes.c_void_p(cmark.cmark_parser_finish(parser))
    return cmark.cmark_render_html(document, keeps_html, None).decode()


def schema(path, text):
    path.write_text(
        f'<schema name="s" version="1.0.0"><label name="a" text={quoteattr(text)}/>'
        f'<packet name="p" id="1"><field name="f" type="u8" units={quoteattr(text)}/></packet></schema>'
    )
    return path


def check_formats(folder, text):
    """The text is a value, a file's name, and the reason of a waiver for one of two findings."""
    old = schema(folder / "old.xml", "plain")
    new = schema(folder / f"{text.replace('/', '')}.xml", text)

    def report(format_):
        result = run(TRACESMITH, "diff", old, new, "--format", format_)
        assert result.returncode == 1 and not result.stderr, result.stderr
        return result.stdout

    line = re.search(r"^ +(<waiver .*)", report("markdown"), re.M)[1]
    waiver = line.replace('reason=""', "reason=" + quoteattr(text))
    new.with_suffix(".waivers.xml").write_text(f'<waivers format="1">{waiver}</waivers>')
    waived, failing = json.loads(report("json"))["findings"]
    assert waived["waiver"]["reason"] == text.strip() and not waived["fails"]
    assert failing["to"] == text and failing["new"]["file"] == str(new)
    assert len(report("text").splitlines()) == 9

    shown = ET.fromstring(report("xhtml"))
    assert not [e for e in shown.iter() if e.tag.endswith(("}script", "}img", "}a"))]
    assert "".join(shown.itertext()).count(text.strip()) >= 3

    body, _, example = render_as_github(report("markdown")).partition("<pre>")
    page = Page(body)
    assert set(page.tags) <= OWN_TAGS and page.tags.count("td") == 6, body
    assert "".join(page.pieces).count(re.sub(r"\s", " ", text.strip())) >= 3, body
    assert not [piece for piece in page.pieces if re.search(r"[@#]\w", piece)], body
    assert Page(example).tags == ["code"], example


def check_saved_waivers(folder):
    old, new = schema(folder / "old.xml", "plain"), schema(folder / "new.xml", "é")
    clean = """<waivers format="1">
  <waiver rule="guid-changed" subject="a" from="plain" to="é" reason="Déjà vu."/>
  <waiver rule="units-changed" subject="p.f" reason="None."/>
</waivers>
"""

    def declared(encoding):
        return f'<?xml version="1.0" encoding="{encoding}"?>\n{clean}'

    def review(content):
        (folder / "new.waivers.xml").write_bytes(content)
        return run(TRACESMITH, "diff", old, new)

    for content in [
        clean.encode(),
        codecs.BOM_UTF8 + clean.replace("\n", "\r\n").encode(),
        declared("UTF-16").encode("utf-16"),
        codecs.BOM_UTF16_BE + clean.encode("utf-16-be"),
        declared("ISO-8859-1").encode("latin-1"),
        declared("windows-1252").encode("cp1252"),
        clean.replace("  ", "\t<!-- why -->").replace('"', "'").encode(),
        clean.replace('"p.f"', '" p.f "').replace("units-changed", "Units-Changed").encode(),
        clean.replace('"/>', '">\n</waiver>').encode(),
    ]:
        result = review(content)
        assert result.returncode == 0 and "waived: Déjà vu." in result.stdout, (content, result)
    for content, cause in [
        (clean.encode("latin-1"), "UTF-8"),
        (b"", "empty"),
        (clean.replace('"a"', "“a”").encode(), "waivers.xml:2:"),
        (clean.replace("reason", "reasons").encode(), "did you mean 'reason'"),
        (clean.replace(' format="1"', "").encode(), 'starts with <waivers format="1">'),
        (b'<!DOCTYPE waivers [<!ENTITY a "b">]>' + clean.encode(), "DOCTYPE"),
    ]:
        result = review(content)
        assert result.returncode == 1 and cause in result.stderr, (content, result)


with tempfile.TemporaryDirectory() as name:
    for text in TEXTS:
        check_formats(Path(name), text)
    check_saved_waivers(Path(name))
