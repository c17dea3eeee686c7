"""Opening pages and searching in Chromium, beside Doxygen's site of the same project.

The figure is the processor time of the page's own thread, which is what keeps a reader waiting.
Give --doxygen.
"""

import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator

import growth_inputs
from harness import Bench, CannotRun, Row

TARGETS = 0
SIZES = {"tiny": 1, "usual": 150, "large": 1500}
ROUNDS = 3
PATIENCE_SECONDS = 120
SETTINGS = """INPUT = src
EXTRACT_ALL = YES
SOURCE_BROWSER = YES
GENERATE_TREEVIEW = YES
GENERATE_LATEX = NO
HAVE_DOT = NO
QUIET = YES
"""
PAGES = {"a header's page": "buffer0_8h.html", "the list of files": "files.html"}
TYPE = """const box = document.querySelector(arguments[0]);
box.focus();
box.value = arguments[1];
box.dispatchEvent(new Event("input"));
box.dispatchEvent(new KeyboardEvent("keyup", {keyCode: 65}));"""
AFTER_NEXT_PAINT = "requestAnimationFrame(() => setTimeout(arguments[0]))"


@dataclass
class Site:
    """A site, and the selectors of its parts."""

    folder: Path
    current_node: str
    search_box: str
    result: str


class Browser:
    def __init__(self, bench: Bench) -> None:
        sys.path.append(str(bench.source_dir / "tests/browser"))
        self.driver: Any = __import__("browser").start_chromium()

    def wait_for(self, selector: str, text: str = "") -> None:
        script = """return [...document.querySelectorAll(arguments[0])].some(
            (node) => node.textContent.includes(arguments[1]))"""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.driver.execute_script(script, selector, text):
            if time.monotonic() > deadline:
                raise CannotRun(f"{self.driver.current_url} never shows {selector}")
            time.sleep(0.2)
        self.driver.execute_async_script(AFTER_NEXT_PAINT)

    def milliseconds(self, action: Callable[[], None]) -> float:
        self.driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        action()
        metrics = self.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
        self.driver.execute_cdp_cmd("Performance.disable", {})
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    def open(self, site: Site, page: str) -> None:
        self.driver.get((site.folder / page).as_uri())
        self.wait_for(site.current_node)

    def search(self, site: Site, query: str, expected: str) -> None:
        self.driver.execute_script(TYPE, site.search_box, query)
        self.wait_for(site.result, expected)

    def visit(self, site: Site) -> dict[str, float]:
        costs = {
            f"open {name}": self.milliseconds(lambda: self.open(site, page))
            for name, page in PAGES.items()
        }
        self.open(site, "index.html")
        costs["first search"] = self.milliseconds(lambda: self.search(site, "zero_a", "zero_alpha"))
        costs["next search"] = self.milliseconds(lambda: self.search(site, "b", "buffer"))
        return costs

    def median_costs(self, site: Site) -> dict[str, float]:
        visits = [self.visit(site) for _ in range(ROUNDS)]
        return {work: statistics.median(visit[work] for visit in visits) for work in visits[0]}


def our_site(bench: Bench, folder: Path, count: int) -> Site:
    (folder / "src").mkdir(parents=True)
    growth_inputs.write_c_project(folder / "src", count)
    (folder / "src/zero.h").write_text("int zero_alpha;\n")
    (folder / "Doxyfile").write_text(SETTINGS)
    bench.output([bench.tracesmith, "site", "-o", "ours"], folder)
    return Site(folder / "ours", "#nav-tree [aria-current]", "#search-box", "#search-results b")


def measure(bench: Bench) -> Iterator[Row]:
    if bench.doxygen is None:
        raise CannotRun("give the path of Doxygen 1.18 with --doxygen")
    browser = Browser(bench)
    try:
        for size, count in SIZES.items():
            folder = bench.scratch / size
            ours = browser.median_costs(our_site(bench, folder, count))
            bench.output([bench.doxygen.resolve()], folder)
            site = Site(folder / "html", "#nav-tree .selected", "#MSearchField", ".SRSymbol")
            for work, theirs in browser.median_costs(site).items():
                yield Row(f"browser, {size}: {work}", ours[work], "Doxygen", theirs, "ms")
    finally:
        browser.driver.quit()
