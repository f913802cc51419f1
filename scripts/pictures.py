"""Makes the manual's pictures, of a new laptop and of the demo's last afternoon. It needs Chromium.

Run it from the checkout: .venv/bin/python -m scripts.pictures
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from service.demo import CLUB, SEASON
from tests.support.pages.browsing import CHROMIUM_FLAGS, CHROMIUMS, open_window
from tests.support.server import HOST_TOKEN, Server, boompje_after

FOLDER = Path(__file__).parent.parent / "docs/guide/pictures"
AT, DAY = f"/clubs/{CLUB}/seasons/{SEASON}", "days/2026-12-28"

# So that the pages name no drive and no address of this computer.
MADE_UP_LAPTOP = """
from pathlib import Path
from api.server import origin
from service.backups import automatic
origin.find_origin = lambda *_: origin.Origin("http://192.168.1.20:8000", "found")
automatic.memory_sticks = lambda: [Path("/Volumes/STICK")]
"""

# The page, the window's width, and the element under which the picture ends, or its height.
NEW_LAPTOP = {
    "start": ("/new-club", 760, "main a[href='/restore']"),
    "restore": ("/restore", 760, "main .card"),
    "stick": ("/backups", 760, "main .card"),
}
DEMO = {
    "codes": (f"{AT}/{DAY}/rounds/1/sheets", 760, "main .notice"),
    "door": (f"{AT}/{DAY}/attendance", 760, 760),
    "sheet": (f"{AT}/boompjes/65", 390, 800),
    "queue": (f"{AT}/kas/{DAY}", 760, 760),
    "standings": (AT, 1280, 800),
}


def photograph(browser, url, token, pictures):
    page = open_window(browser, url, "desktop", token)
    for name, (path, width, end) in pictures.items():
        page.set_viewport_size({"width": width, "height": end if isinstance(end, int) else 1200})
        if not page.goto(path).ok:
            raise SystemExit(f"{name}: {path} does not open")
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        if isinstance(end, str):
            box = page.locator(end).first.bounding_box()
            picture = picture.crop((0, 0, width, box["y"] + box["height"] + 12))
        picture.quantize(256, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def main():
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        database, command = f"sqlite:///{folder}/boompje.db", boompje_after(MADE_UP_LAPTOP)
        with Server(database, command=command) as server:
            photograph(browser, server.url, HOST_TOKEN, NEW_LAPTOP)
        with Server(database, "--demo", command=command) as server:
            photograph(browser, server.url, server.demo_token, DEMO)


if __name__ == "__main__":
    main()
