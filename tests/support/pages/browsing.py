"""Browser windows, and the checks that every page must pass."""

import os
from pathlib import Path

import pypdfium2
import zxingcpp
from axe_playwright_python.base import AXE_SCRIPT

from api.pages.core.browser import TOKEN

SIZES = {"phone": {"width": 375, "height": 740}, "desktop": {"width": 1280, "height": 800}}
# The first is the same engine without a browser's frame around it, and takes half the processor time.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
UNUSED_FEATURES = [
    # These cost each window half a second of processor time, mostly for an address bar that nobody sees.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    "RenderDocument",
    # Chromium heeds only the last such list, so Playwright's own choices are repeated.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]
HALL = "hall.test"  # this computer, under a name that makes it no secure context
CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {HALL} 127.0.0.1",
    "--no-proxy-server",
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    "--disable-gpu",
    "--disable-gpu-compositing",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--disable-smooth-scrolling",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Rules that cannot find a serious fault are left out. So is all that passed, which is slow to bring over.
AXE_VIOLATIONS = """async () => {
    const slight = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(slight.map((rule) => [rule.id, {enabled: false}]));
    return (await axe.run({rules, resultTypes: ["violations"], preload: false})).violations;
}"""
WORKER_CUT_OFF = "An unknown error occurred when fetching the script."


def address(client):
    """Where the pages are of the club, season or game that a REST client is at."""
    return client.path.removeprefix("/v1")


def open_window(browser, url, size, token, **options):
    """A Playwright page, which collects its script and console errors in `faults`.

    As on a hall's own network, it gets no service worker: that installs beside the test, at a pace of its own.
    A test that passes `service_workers="allow"` calls `wait_for_worker` before it changes anything.
    """
    options = {"locale": "en-GB", "service_workers": "block", **options}
    context = browser.new_context(base_url=url, viewport=SIZES[size], **options)
    if token:
        context.add_cookies([{"name": TOKEN, "value": token, "url": url, "httpOnly": True}])
    page = context.new_page()
    page.size, page.faults = size, []

    def note(message):
        if message.type == "error" and not _is_meant(message.text, message.location["url"]):
            page.faults.append(f"{message.text} ({message.location['url']})")

    page.on("console", note)
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    return page


def _is_meant(error, url):
    """Chromium also logs each refused form and dropped connection, which tests cause on purpose."""
    if not error.startswith("Failed to load resource"):
        # Under plain HTTP, Chromium says of every page that it ignores this header.
        return error == WORKER_CUT_OFF or (
            HALL in url and "Cross-Origin-Opener-Policy header has been ignored" in error
        )
    # It fetches the icon when the page has loaded, so a test may have cut the connection by then.
    return "/static/" not in url or ("/static/mark.svg" in url and "net::ERR_" in error)


def wait_for_worker(page):
    """Until the page can be opened again without a connection."""
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    page.evaluate("""async () => {
        while (!(await caches.match(location.pathname))) await new Promise((again) => setTimeout(again, 50));
    }""")


def press(page, name, within=None):
    """Press the button that sends a form, and wait for the page that follows."""
    with page.expect_navigation():
        (within or page).get_by_role("button", name=name, exact=True).click()


def tap(page, *names):
    """Names at the door, as fast as they can be tapped. It does not wait for the server."""
    for name in names:
        page.get_by_role("group", name="Who is here?").get_by_role("button", name=name, exact=True).click()


def check_page(page, name=None):
    """Fail on a serious accessibility fault, a console error or sideways overflow.

    With BOOMPJE_SCREENSHOTS set to a folder, a page that is given a name is photographed there.
    """
    page.wait_for_load_state()
    if name and (folder := os.environ.get("BOOMPJE_SCREENSHOTS")):
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=Path(folder, f"{name}-{page.size}.png"), full_page=True)
    page.evaluate(AXE_SCRIPT)
    serious = [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in page.evaluate(AXE_VIOLATIONS)
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious, f"{page.url} is not accessible: {serious}"
    assert not page.faults, f"{page.url} has errors: {page.faults}"
    overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert overflow <= 0, f"{page.url} is {overflow} px too wide"


def printed_codes(page):
    """What a camera reads on each sheet of paper."""
    sheets = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    return [zxingcpp.read_barcodes(sheet.render(scale=2).to_pil()) for sheet in sheets]
