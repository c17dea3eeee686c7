#!/usr/bin/python3
"""Drives a site that $TRACESMITH generates in Chromium."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import ClassVar

from browser import BrowserTest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

PROJECT = Path(__file__).resolve().parent.parent / "site" / "fixtures" / "shapes"
CIRCLE = "classshapes_1_1Circle.xhtml"
LISTING = "circle_8cpp_source.xhtml"

# The second site differs in all that changes how pages are parsed, addressed and styled.
OTHER_SETTINGS = """
HTML_FILE_EXTENSION = .html
CREATE_SUBDIRS = YES
HTML_EXTRA_STYLESHEET = own.css
"""
OWN_STYLE = "body { background: #eee } a { color: #444 } h1 { font-style: italic }"


def brightness(colour: str) -> float:
    """From 0 for black to 255 for white."""
    return sum(float(part) for part in colour[colour.index("(") + 1 : -1].split(",")[:3]) / 3


class SiteTest(BrowserTest):
    """The features that need a browser."""

    folder: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.folder = Path(tempfile.mkdtemp(prefix="site in café "))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        project = shutil.copytree(PROJECT, cls.folder / "project")
        (project / "own.css").write_text(OWN_STYLE)
        for name, more in (("site", ""), ("other", OTHER_SETTINGS)):
            subprocess.run(
                [os.environ["TRACESMITH"], "site", "-", "-o", cls.folder / name],
                input=(project / "Doxyfile").read_text() + more,
                cwd=project,
                env={"XDG_CACHE_HOME": str(cls.folder / "cache")},
                text=True,
                check=True,
            )

    def open(self, page: str, site: str = "site") -> None:
        self.driver.get(next((self.folder / site).rglob(page)).as_uri())

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    def follow(self, text: str, within: str = "body") -> None:
        self.until(lambda: self.find(within).find_elements(By.LINK_TEXT, text))[0].click()

    def expect_heading(self, start: str) -> None:
        script = "return document.querySelector('h1')?.textContent ?? ''"
        self.until(lambda: self.driver.execute_script(script).startswith(start))

    def search(self, query: str) -> list[str]:
        self.press(Keys.ESCAPE, "/", query)
        self.until(self.find("#search-pane").is_displayed)
        return [name.text for name in self.find_all("#search-results b")]

    def hover_for_tooltip(self, text: str) -> str:
        link = self.find("pre.listing").find_element(By.LINK_TEXT, text)
        ActionChains(self.driver).move_to_element(link).perform()
        return self.until(lambda: self.find("#code-tooltip").text)

    def test_search_finds_parts_of_names_and_prose(self) -> None:
        self.open("index.xhtml")
        self.assertEqual(self.search("circle")[0], "Circle")
        self.assertEqual(self.search("roundar"), ["computeRoundArea"])
        self.assertEqual(self.search("cra"), ["computeRoundArea"])
        self.assertEqual(self.search("max corners")[0], "SHAPES_MAX_CORNERS")
        self.assertEqual(self.search("circle::area()")[0], "area")
        self.assertIn("shapes::Circle", self.find("#search-results small").text)
        self.assertEqual(self.search("operator<"), ["operator<"])
        self.assertEqual(self.search("squashed trapezium"), ["Guide"])
        self.assertEqual(self.search("secretSerial"), [])
        self.assertEqual(self.find("#search-status").text, "No matches")

    def test_search_works_from_the_keyboard(self) -> None:
        self.open("index.xhtml")
        self.assertEqual(self.search("scale"), ["scale", "scale"])
        second = self.find_all("#search-results a")[1].get_attribute("href")
        self.press(Keys.DOWN, Keys.ENTER)
        self.until(lambda: self.driver.current_url == second)
        self.assertIn("int factor", self.find(".memitem:target").text)

    def test_search_filter(self) -> None:
        self.open("index.xhtml")
        self.search("circle")
        next(b for b in self.find_all("#search-pane button") if b.text == "Files").click()
        names = sorted(name.text for name in self.find_all("#search-results b"))
        self.assertEqual(names, ["circle.cpp", "circle.hpp"])

    def test_tree_follows_the_page(self) -> None:
        self.open(CIRCLE)
        current = self.find("#nav-tree [aria-current]")
        self.assertEqual(current.text, "Circle")
        self.assertIn("area()", self.find("#nav-tree").text)
        current.send_keys(Keys.LEFT)
        self.assertNotIn("area()", self.find("#nav-tree").text)
        self.press(Keys.DOWN, Keys.ENTER)
        self.expect_heading("shapes::Point Struct")

    def test_tree_can_be_pinned_and_resized(self) -> None:
        self.open(CIRCLE)
        self.find("#nav-sync").click()
        width = self.find("#side-nav").size["width"]
        splitter = self.find("#tree-splitter")
        ActionChains(self.driver).drag_and_drop_by_offset(splitter, 90, 0).perform()
        self.open(LISTING)
        self.assertEqual(self.find("#nav-tree [aria-current]").text, "Circle")
        self.assertAlmostEqual(self.find("#side-nav").size["width"], width + 90, delta=5)
        self.find("#nav-sync").click()
        self.assertEqual(self.find("#nav-tree [aria-current]").text, "circle.cpp")

    def test_tooltip(self) -> None:
        self.open(LISTING)
        self.assertEqual(
            self.hover_for_tooltip("computeRoundArea").splitlines(),
            [
                "shapes::computeRoundArea",
                "double computeRoundArea(double radius)",
                "The area of a circle with this radius.",
                "Definition: circle.cpp:9",
            ],
        )
        self.follow("circle.cpp:9")
        self.assertEqual(self.find(":target").text, "9")

    def test_dark_mode(self) -> None:
        self.open(CIRCLE)
        self.assertGreater(brightness(self.style("body", "background-color")), 200)
        self.prefer_scheme("dark")
        self.assertLess(brightness(self.style("body", "background-color")), 50)
        self.prefer_scheme("light")
        self.find("#theme-switch").click()
        self.open(LISTING)
        self.assertLess(brightness(self.style("body", "background-color")), 50)
        self.assertGreater(brightness(self.style("pre", "color")), 200)

    def test_project_colours_give_way_in_dark_mode(self) -> None:
        self.open("classshapes_1_1Circle.html", "other")
        self.assertEqual(brightness(self.style("body", "background-color")), 0xEE)
        self.assertEqual(brightness(self.style(".contents li a", "color")), 0x44)
        self.find("#theme-switch").click()
        self.assertLess(brightness(self.style("body", "background-color")), 50)
        self.assertGreater(brightness(self.style(".contents li a", "color")), 150)
        self.assertEqual(self.style("h1", "font-style"), "italic")

    def test_html_pages_in_subfolders(self) -> None:
        self.open("circle_8cpp_source.html", "other")
        self.assertIn("shapes::Circle", self.hover_for_tooltip("Circle"))
        self.assertEqual(self.find("#nav-tree [aria-current]").text, "circle.cpp")
        self.search("point")
        self.press(Keys.ENTER)
        self.expect_heading("shapes::Point Struct")

    def test_narrow_window(self) -> None:
        self.resize(375, 700)
        overflow = "return document.documentElement.scrollWidth - document.body.clientWidth"
        for page in ("annotated.xhtml", "shape_8hpp.xhtml", LISTING, CIRCLE):
            self.open(page)
            self.assertEqual(self.driver.execute_script(overflow), 0, page)
        self.assertFalse(self.find("#nav-tree").is_displayed())
        self.find("#tree-switch").click()
        self.follow("Point", "#nav-tree")
        self.expect_heading("shapes::Point Struct")

    def test_navigation_without_scripts(self) -> None:
        switch = "Emulation.setScriptExecutionDisabled"
        self.driver.execute_cdp_cmd(switch, {"value": True})
        self.addCleanup(self.driver.execute_cdp_cmd, switch, {"value": False})
        self.open("index.xhtml")
        self.assertFalse(self.find("#search-box").is_displayed())
        self.follow("Classes")
        self.follow("Circle")
        self.assertNotIn("moveTo", self.find(".contents").text)
        for inherited in self.find_all("details.inherited > summary"):
            inherited.send_keys(Keys.ENTER)
        self.follow("moveTo")
        self.assertIn("Where its centre goes.", self.find(".memitem:target").text)


if __name__ == "__main__":
    unittest.main()
