"""Chromium under Selenium, for tests that open generated pages from file://."""

from __future__ import annotations

import os
import shutil
import unittest
from collections.abc import Callable
from typing import ClassVar, TypeVar

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

Result = TypeVar("Result")
PATIENCE_SECONDS = 30


def start_chromium() -> webdriver.Chrome:
    """Starts a headless browser that keeps its console."""
    options = webdriver.ChromeOptions()
    options.add_argument("--headless=new")
    options.add_argument("--disable-background-networking")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.add_argument("--disable-dev-shm-usage")
    options.add_argument("--disable-gpu")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver_path = shutil.which("chromedriver") or "chromedriver"
    return webdriver.Chrome(service=Service(driver_path), options=options)


class BrowserTest(unittest.TestCase):
    """Shares one browser among its tests. A console error fails the test that caused it."""

    driver: ClassVar[webdriver.Chrome]

    @classmethod
    def setUpClass(cls) -> None:
        cls.driver = start_chromium()
        cls.addClassCleanup(cls.driver.quit)

    def setUp(self) -> None:
        self.resize(1280, 800)
        self.prefer_scheme("light")

    def tearDown(self) -> None:
        self.driver.execute_script("localStorage.clear()")
        errors = [entry for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]
        self.assertEqual(errors, [])

    def resize(self, width: int, height: int) -> None:
        """Sets the size of the viewport."""
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def prefer_scheme(self, scheme: str) -> None:
        """Sets the system's colour scheme."""
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def until(self, condition: Callable[[], Result]) -> Result:
        """Waits for a true result."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, poll_frequency=0.03)
        return wait.until(lambda _: condition())

    def find_all(self, selector: str) -> list[WebElement]:
        """The elements that match now."""
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector: str) -> WebElement:
        """Waits for the first element that matches."""
        return self.until(lambda: self.find_all(selector))[0]

    def style(self, selector: str, name: str) -> str:
        """A computed style of the first element that matches."""
        return str(self.find(selector).value_of_css_property(name))
