"""Fetching as a program and as a browser, and telling whether an answer shows money."""

import io
import re
import zipfile
from itertools import product

import httpx

from api.exports.downloads import SUBJECTS
from api.pages.site import PAGES
from api.rest.routes import ROUTES
from api.server.routing import path_names
from tests.contract import demo
from tests.support.client import Client

MONEY_FIELDS = re.compile(r'"(amount|balance|balances|bank|cash|charged|owed|paid|pot|transfers)":')
MONEY_SIGNS = re.compile(r"€|\bEUR\b|\bCHF\b")
MEMBERS = demo.DISPUTER, 2
FILES = (*SUBJECTS, "workbook", "bulletin-1", *(f"statement-{member}" for member in MEMBERS))
CHOICES = {
    "season": ("2025-2026", "2026-2027"),
    "member": MEMBERS,
    "dispute": (1, 2, 3, 4),
    "name": [f"{name}.{format}" for name in FILES for format in ("csv", "xlsx")],
    "action": ("void_boompje",),
}


def fetch(server, token, method, path, query):
    """A live feed never ends, so only its status and headers are read."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with server.http.stream(method, path, params=query, headers=headers) as response:
        if not is_live(response):
            response.read()
    return response


class Browser:
    """Its forms lack their key and what they rest on, so that whoever is let in still stores nothing."""

    def __init__(self, server, token):
        self.http = server.http
        name = "boompje_pass" if token and token.startswith("bpj_table.") else "boompje_token"
        cookies = "boompje_seed=seed; boompje_language=en" + (f"; {name}={token}" if token else "")
        self.headers = {"Cookie": cookies, "Boompje-Script": "1"}
        self.csrf = re.search(r'name="_csrf" value="(\w+)"', self.ask("GET", "/sign-in", None).text)[1]

    def ask(self, method, path, csrf):
        form = {"_csrf": csrf} if method == "POST" else None
        return self.http.send(httpx.Request(method, self.http.base_url.join(path), headers=self.headers, data=form))


def addresses(template, seal):
    names = [name for name in path_names(template) if name in CHOICES]
    chosen = (dict(zip(names, values, strict=True)) for values in product(*map(CHOICES.get, names)))
    return [demo.address(template, seal=seal, **values) for values in chosen]


def everything(server, token, only="", queries=()):
    """Every read of the demo's API and every page; also for member 2, looking back, and with those `queries`."""
    season, browser = Client(server.http, demo.SEASON), Browser(server, token)
    position, seal = season.get()["position"], season.get("/bulletins/1")["hash"]
    for route in (route for route in ROUTES if route.method == "GET" and re.search(only, route.path)):
        needed = {name: 1 for name, one in route.query_parameters.items() if one.required}
        extras = ({"member": 2}, {"as_of": position if "{season}" in route.path else 2}, *queries)
        fitting = [{}, *(extra for extra in extras if extra.keys() <= route.query_parameters.keys())]
        for path, query in product(addresses(route.path, seal), fitting):
            yield fetch(server, token, "GET", path, needed | query)
    for page in (page for page in PAGES if page.method == "GET" and re.search(only, page.path)):
        for path in addresses(page.path, seal):
            yield browser.ask("GET", path, None)


def is_live(response):
    return response.headers.get("content-type", "").startswith("text/event-stream")


def text_of(response):
    if is_live(response):
        return ""  # what the public one says is tested with the live feeds
    if not response.content.startswith(b"PK"):
        return response.text
    with zipfile.ZipFile(io.BytesIO(response.content)) as workbook:
        return workbook.read("xl/sharedStrings.xml").decode()


def shows_money(response):
    text = text_of(response)
    return bool(MONEY_FIELDS.search(text) or MONEY_SIGNS.search(text))
