"""One server and one browser for all page tests. Each test has a club, and browser windows, of its own."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.client import Client
from tests.support.pages.browsing import CHROMIUM_FLAGS, CHROMIUMS, SIZES, open_window
from tests.support.server import HOST_TOKEN


# Playwright keeps an event loop running in this thread, so it is stopped before other packages' tests start.
@pytest.fixture(scope="package")
def browser():
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None) or pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def host(server):
    return Client(server.http)


@pytest.fixture(params=SIZES)
def size(request):
    """A test that uses it runs on a phone and on a desktop."""
    return request.param


@pytest.fixture
def window(browser, server):
    """Opens a browser of its own: `window("phone", token)`. With `token=None` nobody is signed in."""
    opened = []

    def open_one(size="desktop", token=HOST_TOKEN, **options):
        opened.append(open_window(browser, server.url, size, token, **options))
        return opened[-1]

    yield open_one
    for page in opened:
        page.context.close()
    assert [fault for page in opened for fault in page.faults] == []


@pytest.fixture
def page(window, size):
    """The host's browser, at both sizes."""
    return window(size)


@pytest.fixture
def website(browser, tmp_path):
    """Shows a piece of HTML from another port, and so from another origin."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site, browser.new_page() as page:
        threading.Thread(target=site.serve_forever, daemon=True).start()

        def show(html):
            (tmp_path / "index.html").write_text(f"<!doctype html><meta charset=utf-8>{html}", encoding="utf-8")
            page.goto(f"http://127.0.0.1:{site.server_port}")
            return page

        yield show
        site.shutdown()
