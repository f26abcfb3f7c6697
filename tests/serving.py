"""A server of the page and a browser, for the fixtures in conftest.py."""

import http.client
import json
import os
import shutil
import subprocess
import time
from urllib.parse import urlsplit

import pytest
from helpers import COMMAND, king

_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}
BROWSER = os.environ.get("TOURWRIGHT_BROWSER", "chromium")
_PROGRAM = next(filter(None, map(shutil.which, _PROGRAMS[BROWSER])), None)
needs_browser = pytest.mark.skipif(not _PROGRAM, reason=f"needs {BROWSER} on the PATH")
HARD = json.dumps(king("30x30", parity="even", missing=35))  # between the bound and the blocks


def launched(driver):
    """The system's own browser, kept from calling its makers."""
    if BROWSER == "firefox":  # by WebDriver BiDi, since it lacks Playwright's patches
        quiet = {"network.dns.disabled": True}
        return driver.firefox.launch(
            channel="moz-firefox", executable_path=_PROGRAM, firefox_user_prefs=quiet
        )
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return driver.chromium.launch(executable_path=_PROGRAM, args=quiet)


class Server:
    def __init__(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([*COMMAND, "serve", "--port", "0"], **pipes)
        self.address = self.process.stdout.readline().split()[1]
        self.port = urlsplit(self.address).port

    def ask(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(
            method, path, body and json.dumps(body), {"Content-Type": "application/json", **headers}
        )
        response = connection.getresponse()
        return response.status, response.read()

    def start(self, text, **more):
        status, content = self.ask("POST", "/api/solves", {"yaml": text, **more})
        assert status == 202, content
        return "/api/solves/" + json.loads(content)["id"]

    def outcome(self, path):
        while (state := json.loads(self.ask("GET", path)[1]))["state"] == "running":
            time.sleep(0.05)
        return state
