#!/usr/bin/python3
"""Text that looks like markup or script stays text, wherever a project can put it."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import ClassVar
from xml.sax.saxutils import escape, quoteattr

from browser import BrowserTest
from selenium.webdriver import ActionChains

MARKUP = "]]>'--><img src=x onerror=ran=1><svg onload=ran=2>&lt;"
TEXT = f'"{MARKUP}</title></script><script>ran=3</script>'
CONTROLS = "\x01\x02 7\x03\x1b\x7f\u2028\ufffe\uffff"
LINKS = """
[a](javascript:ran=4) [b](JaVaScRiPt&#58;ran=5) [c](<java\tscript:ran=6>) <javascript:ran=7>
[d](data:text/html,x) ![e](javascript:ran=8) [f][g] [h](https://example.org/"onclick="ran=9 't"')
<a href=" javascript:ran=10">i</a> <a href="&#106;avascript:ran=11" onclick="ran=12">j</a>
<div style="background:url(//example.org/x)" onmouseover="ran=13">k</div> <base href="//x/">
<iframe src="javascript:ran=14"></iframe> <math><mi href="javascript:ran=15">l</mi></math>
@htmlonly <script>ran=16</script><svg><script>ran=17</script></svg><a href="data:,x">m</a>
<form action="javascript:ran=18"><button>n</button></form><meta http-equiv="refresh" content="0;url=x">
<math><mtext><table><mglyph><style><img src=x onerror=ran=19></style> @endhtmlonly

[g]: javascript:ran=20
"""
PROSE = f"{TEXT} {CONTROLS} `{TEXT}` @f$\\text{{{TEXT}}} \uffff@f$ \\shout{{x}}\n{LINKS}"
HEADER = f"""/** @file
{PROSE} */
#include "{MARKUP.replace('"', "")}.h"
/** @defgroup g"'<> {TEXT}
@section s"'<>& {TEXT}
@xrefitem x"<> "{MARKUP}" "{MARKUP}" Listed. */
/** Marked {PROSE} */
struct Marked : Other {{
    /** @name {TEXT} */
    /** @param {TEXT} */
    [[deprecated("{MARKUP}")]] void f(const char *text = "{MARKUP}</script>\x01");
}};
Marked marked; // {TEXT} */ {CONTROLS}
"""
TAGS = f"""<tagfile><compound kind="class"><name>Other</name>
<filename>javascript:ran=21//{escape(TEXT)}.html</filename></compound></tagfile>"""
SCHEMA = f"""<schema name="s" version="1.0.0"><doc>{escape(TEXT + LINKS)}</doc>
<label name="l" text={quoteattr(MARKUP)} doc={quoteattr(TEXT)}/>
<record name="r" doc={quoteattr(TEXT)}><field name="f" type="u8" doc={quoteattr(TEXT)}/></record>
</schema>"""
DOXYFILE = f"""PROJECT_NAME = {MARKUP}
PROJECT_NUMBER = {MARKUP}
PROJECT_BRIEF = {MARKUP}
INPUT = in s.xml
RECURSIVE = YES
EXTRACT_ALL = YES
JAVADOC_AUTOBRIEF = YES
SOURCE_BROWSER = YES
STRIP_CODE_COMMENTS = NO
HAVE_DOT = YES
WARNINGS = NO
TAGFILES = tags.xml
ALIASES = shout{{1}}="<script>ran=22</script><b onclick=ran=23>\\1</b>"
"""
OWN_HEADER = '<body onload="ran=24"><script>ran=25</script><b title="$title">$projectname $title</b>'

# Everything in a page that could run, and whether anything has.
FIND_DANGERS = """
const dangers = "ran" in window ? [`ran ${window.ran}`] : [];
for (const node of document.querySelectorAll("*")) {
  if (node.matches("parsererror, iframe, form, base, script:not([src]), img[src=x]")) {
    dangers.push(node.outerHTML);
  }
  for (const { name, value } of node.attributes) {
    const isAddress = /href$|^src$/.test(name) && !node.matches("link[rel=icon]");
    if (name.startsWith("on") || (name === "style" && value.includes("url")) ||
        (isAddress && !/^(file|https):$/.test(new URL(value, location).protocol))) {
      dangers.push(node.outerHTML);
    }
  }
}
return dangers;
"""
PAGES = ["index", "structMarked", "a_0h*_8h", "a_0h*_source", "group__*", "md_*", "schema-s-r"]


class TextTest(BrowserTest):
    """One project, as XHTML with our header and as HTML with its own."""

    folder: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        inner = cls.folder / "in" / f'"{MARKUP}'
        inner.mkdir(parents=True)
        (inner / f"{MARKUP}.h").write_text("int included;\n")
        (inner / f"javascript:\x01{MARKUP}.md").write_text(f"# {TEXT}\n{PROSE}")
        (inner / 'a"#?%.h').write_text(HEADER)
        for name, text in (("tags.xml", TAGS), ("s.xml", SCHEMA), ("header.html", OWN_HEADER)):
            (cls.folder / name).write_text(text)
        for kind, more in (("xhtml", ""), ("html", "HTML_HEADER = header.html")):
            subprocess.run(
                [os.environ["TRACESMITH"], "site", "-", "-o", kind],
                input=f"{DOXYFILE}HTML_FILE_EXTENSION = .{kind}\n{more}\n",
                cwd=cls.folder,
                env={"XDG_CACHE_HOME": str(cls.folder / "cache")},
                text=True,
                check=True,
            )

    def open(self, pattern: str, kind: str) -> None:
        """Opens the longest page that matches."""
        pages = (self.folder / kind).glob(f"{pattern}.{kind}")
        self.driver.get(max(pages, key=lambda page: page.stat().st_size).as_uri())
        self.find("#nav-tree li")

    def expect_only_text(self, selector: str) -> None:
        self.assertIn("]]>'-->", self.find(selector).get_attribute("textContent"))
        self.assertEqual(self.driver.execute_script(FIND_DANGERS), [])

    def test_pages(self) -> None:
        for kind in ("xhtml", "html"):
            for pattern in PAGES:
                with self.subTest(f"{pattern}.{kind}"):
                    self.open(pattern, kind)
                    self.expect_only_text("main .contents")
                    self.assertTrue(self.driver.title.startswith(MARKUP))

    def test_search_and_tooltips(self) -> None:
        self.open("a_0h*_source", "html")
        link = self.find(".listing a:not([id])[href^=struct]")
        ActionChains(self.driver).move_to_element(link).perform()
        self.expect_only_text("#code-tooltip .ttdoc")
        self.find("#search-box").send_keys("]]>'-->")
        self.expect_only_text("#search-results a")

    def test_every_page_is_well_formed(self) -> None:
        self.open("index", "xhtml")
        checker = Path(__file__).resolve().parent.parent / "site" / "check_site.py"
        done = subprocess.run([checker, self.folder / "xhtml"], capture_output=True, text=True)
        *faults, total = done.stdout.splitlines()
        self.assertIn(" pages, ", total)
        # What tag files and schemas link to lies outside the site.
        faults = [fault for fault in faults if not re.search("dead link to .*ran(=|%3D)[0-9]+($|/)", fault)]
        self.assertEqual(faults, [])


if __name__ == "__main__":
    unittest.main()
