"""Someone who only follows the links and presses the buttons that the pages show, without a script."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Form:
    action: str
    values: list = field(default_factory=list)  # as the page filled them in
    boxes: list = field(default_factory=list)  # every box that can be ticked, as name and value


@dataclass
class Control:
    attributes: dict
    form: Form | None
    text: str = ""

    @property
    def label(self):
        return self.attributes.get("aria-label") or " ".join(self.text.split())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.buttons, self._form, self._control = [], [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._form = Form(given.get("action"))
        elif tag in ("a", "button"):
            self._control = Control(given, self._form)
            (self.links if tag == "a" else self.buttons).append(self._control)
        elif tag == "input" and self._form and "name" in given:
            pair, is_box = (given["name"], given.get("value", "")), given.get("type") in ("checkbox", "radio")
            self._form.boxes += [pair] * is_box
            self._form.values += [pair] * (not is_box or "checked" in given)

    def handle_data(self, data):
        if self._control:
            self._control.text += data

    def handle_endtag(self, tag):
        if tag in ("a", "button"):
            self._control = None
        elif tag == "form":
            self._form = None


class Visitor:
    def __init__(self, http):
        self.http = http

    def open(self, address):
        return self._arrive(self.http.get(address))

    def follow(self, label=None, to=""):
        """The first link with this label, or whose address has `to` in it."""
        links = [one for one in self.page.links if label in (None, one.label) and to in one.attributes.get("href", "")]
        assert links, f"{self.url} has no link {label or to}"
        return self.open(self.url.join(links[0].attributes["href"]))

    def offers(self, label):
        return any(one.label.startswith(label) for one in (*self.page.links, *self.page.buttons))

    def press(self, label, **typed):
        """Sends the form of the first button whose label starts so. A list sets the boxes of its name."""
        button = next((one for one in self.page.buttons if one.label.startswith(label)), None)
        assert button, f"{self.url} has no button {label}"
        return self._send(button, typed)

    def tap(self, button_id):
        """For a button whose label is on the page more than once. Says yes if the page asks."""
        self._send(next(one for one in self.page.buttons if one.attributes.get("id") == button_id), {})
        return self.press("Yes, go on") if self.offers("Yes, go on") else self

    def _send(self, button, typed):
        data = {}
        for name, value in button.form.values:
            data.setdefault(name, []).append(value)
        for name, value in typed.items():
            offered = {box for box_name, box in button.form.boxes if box_name == name}
            assert offered >= set(map(str, value)) if offered else name in data, f"{self.url} does not ask for {name}"
        if "name" in button.attributes:
            data[button.attributes["name"]] = button.attributes["value"]
        return self._arrive(self.http.post(button.attributes.get("formaction", button.form.action), data=data | typed))

    def insist(self, label, **typed):
        """As `press`, and says yes if the page asks."""
        self.press(label, **typed)
        return self.press("Yes, go on") if self.offers("Yes, go on") else self

    def _arrive(self, response):
        assert response.status_code == 200, (response.url, response.text.partition('id="refusal"')[2][:400])
        self.url, self.text, self.page = response.url, response.text, Page(response.text)
        return self
