import os
import signal

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command compiles the package again
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Under `&` or nohup these are ignored, and the commands that tests signal would inherit that.
# A handler is not inherited.
for number in (signal.SIGINT, getattr(signal, "SIGHUP", None)):
    if number and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def no_models_of_other_tests(monkeypatch):
    monkeypatch.setattr("tourwright.models.registry.USERS_MODELS", {})


@pytest.fixture(scope="module")
def server():
    from serving import Server

    running = Server()
    yield running
    running.process.terminate()
    assert running.process.communicate(timeout=20)[1] == ""


@pytest.fixture(scope="module")
def browser():
    from serving import launched

    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver, launched(driver) as running:
        yield running


@pytest.fixture
def page(browser, server):
    opened, troubles = browser.new_page(), []
    opened.on("pageerror", lambda error: troubles.append(error))
    opened.on("dialog", lambda dialog: troubles.append(dialog))
    local = (server.address, "file:", "data:", "blob:")
    opened.on("request", lambda request: request.url.startswith(local) or troubles.append(request))
    yield opened
    opened.close()
    assert troubles == []
