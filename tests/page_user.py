"""Someone who types and clicks on the page. Every wait is for a state, and none for a time."""

import json
from urllib.parse import urlencode

import pytest
from serving import BROWSER

from tourwright.solver.formats.instances.instance import from_text

pytest.importorskip("starlette")
expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)


class User:
    def __init__(self, page, address):
        self.page, self.address = page, address
        page.set_default_timeout(60_000)

    def open(self, instance=None):
        text = json.dumps(instance) if isinstance(instance, dict) else instance
        self.page.goto(self.address + ("#" + urlencode({"yaml": text}) if text else ""))
        if text:
            expect(self.page.locator("#yaml")).to_have_value(text)
        return self.settle()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")
        return self

    def field(self, name):
        return self.page.locator(f"[name={name}]")

    def type(self, name, text):
        """Over what the field holds, and without waiting for the page to follow."""
        self.field(name).click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text) if text else self.page.keyboard.press("Delete")

    def choose(self, name, value):
        self.field(name).select_option(value)
        self.settle()

    def example(self, name):
        self.page.select_option("#example", name)
        self.settle()

    def square(self, name):
        return self.page.locator(f".square[data-name='{name}']")

    def mark(self, tool, *names):
        self.page.get_by_role("radio", name=tool).check()
        for name in names:
            self.square(name).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def write(self, square, number):
        """A click, and then the digits, without waiting for the page to follow."""
        self.square(square).click()
        self.page.keyboard.type(str(number))

    def reload(self):
        self.page.reload()
        return self.settle()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def sees(self, words, where="#headline"):
        expect(self.page.locator(where)).to_contain_text(words)

    def solve(self, headline):
        self.click("Solve")
        self.sees(headline)

    def count(self, selector):
        return self.settle().page.locator(selector).count()

    @property
    def text(self):
        return self.settle().page.input_value("#yaml")

    @property
    def problem(self):
        return from_text(self.text)

    def download(self, button):
        if BROWSER == "firefox":
            pytest.skip("Firefox saves the file, but Playwright is not told of it")
        with self.page.expect_download() as download:
            self.click(button)
        return download.value.path()
