"""Someone who opens every kind of page, and gets each field of each form wrong in turn."""

import re
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

FILES = [
    b"",
    b"Wie;Wat\nJef;iets\n",
    b"naam\n" + b"n" * 200,
    b"\x00\x01",
    b"datum;ronde;nr;punten;dames\n25/10;2;1;6;D",
]
# Every importer makes something of it, and has a question about it.
READABLE = b"datum;ronde;naam;punten;bedrag\n25/10/2027;2;Iemand Anders;6;1,00\n"
# What is in an address and does not make it another kind of page.
_PARTICULAR = re.compile(r"(?<=/lines/)[0-9]+\?.*|(?<=_line)\?.*|[0-9][0-9-]*")
_NO_PAGE = re.compile(r"^https?:|^webcal:|/language/|/files/|/file$|\.[a-z]{2,4}(\?|$)")


@dataclass
class Field:
    name: str
    kind: str  # the input's type, or select, number or money
    value: list = field(default_factory=list)
    options: list = field(default_factory=list)

    @property
    def family(self):
        return _PARTICULAR.sub("", self.name)

    def plausible(self, nth):
        """So that the form gets as far as the field that is wrong. The nth list gets its nth option."""
        if self.kind == "file":
            return [READABLE]
        if any(self.value) or self.kind in ("hidden", "checkbox"):
            return self.value
        if options := list(filter(None, self.options)):
            return [options[nth % len(options)]]
        return [{"number": "4", "money": "1", "date": "2026-11-23", "time": "14:00"}.get(self.kind, "Irgendwer")]

    def changed(self, nth):
        """Something else than the page filled in, where there is a choice."""
        if self.kind in ("hidden", "file"):
            return self.value
        if self.options:
            others = [one for one in self.options if one and one not in self.value]
            return [others[nth % len(others)]] if others else [] if self.kind == "checkbox" else self.value
        return [{"number": "7", "money": "0,70", "date": "2027-11-23", "time": "15:07"}.get(self.kind, f"<Zoë> {nth}")]

    def slips(self):
        return {
            "hidden": [],
            "radio": [self.options[-1:]] if self.options[-1:] != self.value and len(self.options) > 2 else [],
            "checkbox": [self.options],
            "select": [],
            "file": [[content] for content in FILES],
            "number": [["-987654321"]],
            "money": [["-987654321"]],
            "date": [["1899-12-31"]],
            "time": [["25:00"]],
        }.get(self.kind, [["Z" * 1001]])


@dataclass
class Form:
    method: str
    action: str
    fields: list = field(default_factory=list)
    follows: "Form | None" = None  # the form whose answer shows this one

    @property
    def typed_names(self):
        """A preview or a question carries along, hidden, what was typed a step earlier."""
        earlier = self.follows.typed_names if self.follows else set()
        unseen = ("file", "password", "hidden")
        return {one.name for one in self.fields if one.kind not in unseen or one.name in earlier}

    @property
    def acts_without_database(self):
        return self.action.startswith(("/backups", "/sign-out"))

    def plausible(self):
        return self._sent([one.plausible(nth) for nth, one in enumerate(self.fields)])

    def filled_in(self):
        return self._sent([one.changed(nth) for nth, one in enumerate(self.fields)])

    def as_shown(self):
        return self._sent([one.value for one in self.fields])

    def attempts(self, tried):
        """Pairs of the field that is wrong, if any, and all that is sent. A slip in `tried` is not made again."""
        plausible = [one.plausible(nth) for nth, one in enumerate(self.fields)]
        yield None, self._sent(plausible)
        if kind_of(self.action) not in tried and any(one.kind != "hidden" for one in self.fields):
            tried.add(kind_of(self.action))
            yield None, self._sent([one.value if one.kind in ("hidden", "file") else [""] for one in self.fields])
        for index, one in enumerate(self.fields):
            # Every text and date of one name passes the same check, wherever it is typed.
            key = one.family, one.kind, one.kind not in ("text", "textarea", "date") and kind_of(self.action)
            if key not in tried:
                tried.add(key)
                for slip in one.slips():
                    yield one, self._sent([*plausible[:index], slip, *plausible[index + 1 :]])

    def _sent(self, answers):
        sent = {}
        for one, values in zip(self.fields, answers, strict=True):
            sent.setdefault(one.name, []).extend(values)
        return sent


class Page(HTMLParser):
    def __init__(self, address, html):
        super().__init__()
        self.address, self.links, self.forms, self._form = address, [], [], None
        self.feed(re.sub(r"(?s)<template.*?</template>", "", html))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "a" and not _NO_PAGE.search(given.get("href", "http:")):
            self.links.append(urldefrag(urljoin(self.address, given["href"])).url)
        elif tag == "form":
            self._form = Form(given.get("method", "get").upper(), given.get("action") or self.address)
            self.forms.append(self._form)
        elif self._form and "formaction" in given:
            self.forms.append(Form("POST", given["formaction"], self._form.fields))
        elif self._form and tag == "option":
            self._offer(self._form.fields[-1], given, "selected")
        elif self._form and tag in ("input", "select", "textarea") and "name" in given:
            self._add(tag, given)

    def handle_data(self, data):
        if self._form and self.lasttag == "textarea" and not self._form.fields[-1].value[0]:
            self._form.fields[-1].value = [data.strip()]

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None

    def _add(self, tag, given):
        fields, name, kind = self._form.fields, given["name"], given.get("type", tag)
        if kind in ("checkbox", "radio"):
            if not (group := next((one for one in fields if (one.name, one.kind) == (name, kind)), None)):
                fields.append(group := Field(name, kind))
            self._offer(group, given, "checked")
            return
        if given.get("class") == "short":
            kind = "money" if given.get("inputmode") == "decimal" else "number"
        fields.append(Field(name, kind, [] if kind in ("select", "file") else [given.get("value", "")]))

    def _offer(self, group, given, mark):
        group.options.append(given.get("value", ""))
        group.value += group.options[-1:] * (mark in given)


def kind_of(address):
    return _PARTICULAR.sub("", address.partition("#")[0])


def every_form(http, starts):
    """One of each kind, from the pages at `starts` and one of each kind of page that their links and forms lead to."""
    waiting, kinds, forms = list(starts), set(map(kind_of, starts)), {}
    for way in waiting:
        sent = isinstance(way, Form)
        answer = send(http, way, way.plausible()) if sent else http.get(way, follow_redirects=True)
        if "html" not in answer.headers.get("Content-Type", ""):
            continue
        page = Page(way.action if sent else way, answer.text)
        for link in page.links:
            if kind_of(link) not in kinds:
                kinds.add(kind_of(link))
                waiting.append(link)
        for form in page.forms:
            if (kind := (kind_of(form.action), frozenset(one.family for one in form.fields))) not in forms:
                forms[kind], form.follows = form, way if sent else None
                if not form.acts_without_database:
                    waiting.append(form)
    return list(forms.values())


def send(http, form, answers):
    if form.method == "GET":
        return http.get(form.action, params=answers)
    files = {name: ("file", one) for name, values in answers.items() for one in values if isinstance(one, bytes)}
    return http.post(form.action, data={name: answers[name] for name in answers.keys() - files}, files=files or None)


def objections(response):
    """The text of a page's refusal and warnings, and of its list of what is wrong in a file."""
    main = response.text.partition("</main>")[0]
    found = re.findall(r'(?s)<div class="notice (?:refused|warning)"[^>]*>(.*?)</div>', main)
    if response.status_code >= 400:
        found += re.findall(r'(?s)<div class="empty">.*?<strong>(.*?)</strong>', response.text) * (not found)
        found += re.findall(r'(?s)<th scope="col">Ursache</th>.*?<tbody>(.*?)</tbody>', response.text)
    return [" ".join(unescape(re.sub("<[^>]+>", " ", one)).split()) for one in found]
