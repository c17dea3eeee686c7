#!/usr/bin/env python3
"""Checks a generated site: check_site.py FOLDER...

Every page must parse as XML without a DTD and mean the same when parsed as HTML, every id must be
unique in its page, every link within the site must reach a file and an anchor (those in the tree,
search and tooltip data too), and nothing may be loaded from the network.
"""

from __future__ import annotations

import json
import posixpath
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.parsers import expat

PAGE_SUFFIXES = {".html", ".xhtml", ".htm"}
OUTSIDE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
VOID_ELEMENTS = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
FOREIGN_MARKUP = re.compile(rb"<(svg|math)\b.*?</\1>", re.DOTALL)
SELF_CLOSED = re.compile(rb"<(?!(?:%s)\b)(\w+)[^<>]*/>" % VOID_ELEMENTS.encode())
REMOTE_STYLE = re.compile(r"""(?:url\(|@import)\s*["']?(?:https?:)?//""")
SHOWN_FAULTS = 40


@dataclass
class Page:
    """What one page offers and asks for."""

    ids: set[str] = field(default_factory=set)
    links: set[str] = field(default_factory=set)
    base: str = ""
    faults: list[str] = field(default_factory=list)

    def read_element(self, tag: str, attributes: dict[str, str]) -> None:
        """Notes the id and the URL of one element."""
        if not attributes:
            return
        anchor = attributes.get("id", attributes.get("name") if tag == "a" else None)
        if anchor is not None:
            if anchor in self.ids:
                self.faults.append(f"the id '{anchor}' is used twice")
            self.ids.add(anchor)
        self.faults += [f"<{tag}> runs {name}" for name in attributes if name.startswith("on")]
        url = attributes.get("href", attributes.get("src"))
        if url is None:
            return
        if tag == "base":
            self.base = url
        elif not OUTSIDE.match(url):
            self.links.add(url)
        elif url.lower().startswith("javascript:") or (tag == "a" and url.lower().startswith("data:")):
            self.faults.append(f"<{tag}> runs {url}")
        elif tag != "a" and not url.startswith("data:"):
            self.faults.append(f"<{tag}> loads {url} from the network")


def read_page(path: Path) -> Page:
    """Parses one page."""
    page = Page()
    text = path.read_bytes()
    parser = expat.ParserCreate()
    parser.StartElementHandler = page.read_element
    parser.SkippedEntityHandler = lambda name, _: page.faults.append(f"&{name}; needs a DTD")
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        page.faults.append(f"not well-formed: {error}")
    if closed := SELF_CLOSED.search(FOREIGN_MARKUP.sub(b"", text)):
        page.faults.append(f"<{closed[1].decode()}/> stays open when parsed as HTML")
    return page


def tree_urls(nodes: list[Any]) -> Iterator[str]:
    """The URLs of the navigation tree."""
    for _, url, *children in nodes:
        yield url
        yield from tree_urls(children[0] if children else [])


def cells(column: str) -> Iterator[str]:
    """The texts in one column of the catalogue, where a tab repeats the one above."""
    return accumulate(column.split("\n")[:-1], lambda above, text: above if text == "\t" else text)


def catalogue_urls(part: dict[str, str]) -> Iterator[str]:
    """The URLs of the entries for search and tooltips, and of their definitions."""
    for row in zip(*map(cells, part.values()), strict=True):
        entry = dict(zip(part, row))
        yield entry["page"] + entry["anchor"]
        if entry["listing"]:
            yield f"{entry['listing']}#l{entry['line']:0>5}"


def read_data(path: Path) -> Page:
    """Reads the URLs in one of the files that the scripts load."""
    text = path.read_text(encoding="utf-8")
    value = json.loads(text[text.index("(") + 1 : text.rindex(")")])
    urls: set[str] = set()
    if path.stem == "tree":
        urls = set(tree_urls(value))
    elif path.stem.startswith("catalogue-"):
        urls = set(catalogue_urls(value))
    return Page(links={url for url in urls if not OUTSIDE.match(url)}, base="../")


def dead_links(name: str, pages: dict[str, Page], files: set[str]) -> Iterator[str]:
    """The links of one page that reach no file or no anchor."""
    page = pages[name]
    folder = posixpath.join(posixpath.dirname(name), page.base)
    for link in sorted(page.links):
        target, _, anchor = link.partition("#")
        if target or page.base:
            target = posixpath.normpath(posixpath.join(folder, unquote(target)))
        target = target or name
        if target not in files:
            yield f"dead link to {link}"
        elif anchor and target in pages and unquote(anchor) not in pages[target].ids:
            yield f"dead anchor in {link}"


def check_site(root: Path) -> tuple[int, list[str]]:
    """Returns the number of pages below root, and their faults."""
    paths = {path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.is_file()}
    pages = {name: read_page(path) for name, path in paths.items() if path.suffix in PAGE_SUFFIXES}
    page_count = len(pages)
    faults = [] if pages else [f"{root}: there are no pages"]
    for name, path in paths.items():
        if name.startswith("data/") and path.suffix == ".js":
            pages[name] = read_data(path)
        elif path.suffix == ".css" and REMOTE_STYLE.search(path.read_text(errors="replace")):
            faults.append(f"{path}: loads from the network")
    files = set(paths)
    for name in sorted(pages):
        found = pages[name].faults + list(dead_links(name, pages, files))
        faults += [f"{paths[name]}: {fault}" for fault in found]
    return page_count, faults


def main(folders: list[str]) -> int:
    """Checks each folder; the status is 1 if any has a fault."""
    if not folders:
        print(__doc__, file=sys.stderr)
        return 2
    status = 0
    for folder in folders:
        page_count, faults = check_site(Path(folder))
        for fault in faults[:SHOWN_FAULTS]:
            print(fault)
        print(f"{folder}: {page_count} pages, {len(faults)} faults")
        status = 1 if faults else status
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
