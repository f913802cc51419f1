"""Fetching as a program and as a browser, and telling whether an answer shows money."""

import io
import re
import zipfile

import httpx

MONEY_FIELDS = re.compile(r'"(amount|balance|balances|bank|cash|charged|owed|paid|pot|transfers)":')
MONEY_SIGNS = re.compile(r"€|\bEUR\b|\bCHF\b")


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
