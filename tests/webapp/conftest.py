"""A real server and a real Chromium for page tests."""

import os
import shutil
import threading
from contextlib import ExitStack

import pytest
import waitress
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from clew.webapp import create_app

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
PATIENCE_MS = 60_000
PHONE = {"width": 340, "height": 700}
FINDINGS = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    const { scrollWidth, clientWidth } = document.documentElement;
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)
        .concat(scrollWidth > clientWidth ? ["It scrolls sideways."] : []);
}"""


@pytest.fixture
def client(graph):
    """Flask's test client, for what needs no browser."""
    return create_app(graph).test_client()


@pytest.fixture
def serve(graph):
    """Serve `graph` with some options of `create_app`, and get the address."""
    with ExitStack() as stack:

        def start(**options):
            channels = {}
            app = create_app(graph, **options)
            server = waitress.create_server(app, channels, host="127.0.0.1", port=0)
            thread = threading.Thread(target=server.run, daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(server.trigger.pull_trigger, channels.clear)
            stack.callback(server.task_dispatcher.shutdown)
            return f"http://127.0.0.1:{server.effective_port}"

        yield start


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        report = pytest.fail if os.environ.get("CI") else pytest.skip
        report(f"Browser tests need one of these on PATH: {', '.join(BROWSERS)}")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser, serve):
    """Open a tab with some options of a browser context. A console error fails the test."""
    problems = []

    def note(message):
        # A page that explains a mistake has a 4xx status, which Chromium logs too.
        is_own_status = "status of 4" in message.text and "/static/" not in message.location["url"]
        is_offline = "ERR_INTERNET_DISCONNECTED" in message.text
        if message.type == "error" and not (is_own_status or is_offline):
            problems.append(message.text)

    with ExitStack() as stack:

        def open_(base_url=None, **options):
            context = browser.new_context(base_url=base_url or serve(), **options)
            stack.callback(context.close)
            context.set_default_timeout(PATIENCE_MS)
            page = context.new_page()
            page.on("console", note)
            page.on("pageerror", lambda error: problems.append(str(error)))
            return page

        yield open_
    assert problems == []


@pytest.fixture
def page(open_page):
    """A tab on the served `graph`: `page.goto("/sources")`."""
    return open_page()


@pytest.fixture
def audit(page):
    """Check the page as it stands with axe-core: dark on a phone, and light on a desktop."""

    def check():
        page.evaluate(AXE_SCRIPT)
        for scheme, size in (("dark", PHONE), ("light", page.viewport_size)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            assert page.evaluate(FINDINGS) == [], scheme

    return check
