#!/usr/bin/python3
"""The report in Chromium, with the pointer and the keys."""

import json
import os
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from streams import Case, Stream

ODD_NAME = "<img src=x onerror=alert(1)>"


def sample():
    """One inference of a millisecond: 600 µs of `slow`, then 400 µs of a layer with an odd name."""
    stream = Stream()
    stream.directory("NPU", [(5, 1, "Depth", "jobs", True, 2)])
    stream.samples(0, {5: 3})
    stream.samples(10**6, {5: 4})
    stream.inference(
        stream.network([("slow", "CpuRef"), (ODD_NAME, "CpuAcc")]), 0, [600000, 399970]
    )
    return stream.bytes()


class Browser(Case):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in [
            "--headless=new",
            "--disable-background-networking",
            "--window-size=1200,1200",
        ]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, data, name="page.xhtml"):
        self.tracesmith("report", "-", "-o", name, data=data)
        self.browser.get(Path(name).resolve().as_uri())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        self.browser.execute_async_script("requestAnimationFrame(arguments[0])")
        return self.find(selector).text

    def point(self, panel, time, y):
        """An action that begins at that time, and that far down the panel."""
        canvas = self.find(f"#{panel} canvas")
        x = self.browser.execute_script(f"return view.xOf({time})")
        offsets = x - canvas.size["width"] / 2, y - canvas.size["height"] / 2
        return ActionChains(self.browser, duration=0).move_to_element_with_offset(canvas, *offsets)

    def count_calls(self, method, action):
        return self.browser.execute_async_script(
            f"""const pens = CanvasRenderingContext2D.prototype, real = pens.{method};
            let count = 0;
            pens.{method} = function (...values) {{ count++; real.apply(this, values); }};
            {action};
            requestAnimationFrame(() => arguments[0](count));"""
        )

    def test_pointing_zooming_and_panning(self):
        self.open(sample())
        self.point("tracks", 800000, 38).perform()
        self.assertRegex(self.text("#tip"), r"^<img src=x .*\n400 µs, from 600\S* µs\n.* on CpuAcc")
        self.point("charts", 900000, 30).perform()
        self.assertIn("Depth\n6 jobs", self.text("#tip"))

        self.point("tracks", 300000, 38).double_click().perform()
        self.assertEqual(self.text("#shown"), "Showing 720 µs of 1.00 ms")
        self.point("tracks", 500000, 38).click_and_hold().move_by_offset(
            -500, 0
        ).release().perform()
        self.assertEqual(self.browser.execute_script("return Math.round(view.start)"), 280000)
        self.find("#stage").send_keys("0w")
        self.assertEqual(self.text("#shown"), "Showing 667 µs of 1.00 ms")

    def test_tables_sort_and_lead_to_the_timeline(self):
        self.open(sample(), "page.html")
        first = "#workloads tbody td"
        self.assertEqual(self.text(first), "slow")
        for expected in ("slow", ODD_NAME):
            self.find("#workloads th:nth-child(4) button").click()
            self.assertEqual(self.text(first), expected)
        highlighted = "return run.groups.filter((_, i) => view.highlighted?.[i]).map((g) => g.name)"
        self.find("#workloads .name").click()
        self.assertEqual(self.browser.execute_script(highlighted), [ODD_NAME])
        self.find("#filter").send_keys("cpuref")
        self.assertEqual(self.browser.execute_script(highlighted), ["slow"])
        self.find("#filter").send_keys(Keys.ESCAPE)
        self.assertEqual(self.browser.execute_script(highlighted), [])

    def test_drawing_does_not_grow_with_the_events(self):
        stream = Stream()
        for i in range(30000):
            stream.span(100 * i, 100 * i + 60)
        self.open(stream.bytes())
        self.assertIn(self.count_calls("fillRect", "view.onChange()"), range(1000, 3000))

    def test_text_stays_text(self):
        odd = "]]></script><!--<script>alert(1)</script><a href='javascript:alert(1)'>&lt;\u2028"
        stream = Stream(process=odd)
        stream.directory(odd, [(5, 1, odd, odd, True, 1)])
        stream.samples(0, {5: 3})
        stream.span(0, 1000, name=odd.encode() + b"\xff\x1b", type=odd, backendId=odd, size=odd)
        times = {"type": "Measurement", "raw": [1], "unit": "us"}
        event = {"type": "Event", "Wall clock time_#1": times}
        profile = json.dumps({"ArmNN": {f"{odd}@\x1b": event}}).encode().replace(b"@", b"\xff")
        for data in (stream.bytes(), profile):
            for name in ("page.xhtml", "page.html"):
                self.open(data, name)
                shown = "return [run.groups[0].name, document.querySelector('.name').textContent]"
                in_plot, in_table = self.browser.execute_script(shown)
                self.assertEqual((in_plot, in_table), (f"{odd}\ufffd\x1b", f"{odd}\ufffd\ufffd"))
                self.assertEqual(len(self.browser.find_elements(By.CSS_SELECTOR, "script, a")), 1)

    def test_an_empty_capture(self):
        self.open(Stream().bytes())
        self.assertIn("There are no spans or marks", self.text("main"))
        self.assertFalse(self.find("#plot").is_displayed())


if __name__ == "__main__":
    unittest.main()
