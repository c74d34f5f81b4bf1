"""Reads the forms on a page as a browser without JavaScript would send them."""

import json
from html.parser import HTMLParser


class Form:
    def __init__(self):
        self.fields, self.hints, self.buttons = {}, {}, {}

    @staticmethod
    def all_in(page):
        reader = _Reader()
        reader.feed(page)
        return reader.forms

    @classmethod
    def with_button(cls, page, words):
        """The first form with such a button, and that button's value."""
        return next((form, value) for form in cls.all_in(page) for value, text in form.buttons.items() if words in text)

    def moves(self):
        return [value for value in self.buttons if value]

    def move_type(self, button):
        return json.loads(self.fields[button][0])["move"]["type"]

    def data(self, button="", *, hints=False, text=None, **fields):
        """With `hints`, blank fields are filled in with the words that they suggest."""
        suggested = {name: [hint] for name, hint in self.hints.items() if hints and name.startswith(button)}
        typed = {f"{button}-{name}": value for name, value in fields.items()} | ({"text": text} if text else {})
        return self.fields | suggested | typed | {"do": button}


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.inside, self.name = [], None, None

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        if tag == "form":
            self.forms.append(Form())
        if not self.forms:
            return
        form, name = self.forms[-1], attrs.get("name")
        if name and attrs.get("placeholder"):
            form.hints[name] = attrs["placeholder"]
        if tag == "input" and name and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            form.fields.setdefault(name, []).append(attrs.get("value", "on" if "checked" in attrs else ""))
        elif tag in ("select", "textarea"):
            self.inside, self.name = tag, name
        elif tag == "option" and self.inside == "select" and ("selected" in attrs or self.name not in form.fields):
            form.fields[self.name] = [attrs.get("value")]
        elif tag == "button" and name == "do":
            self.inside, self.name = tag, attrs["value"]

    def handle_data(self, data):
        if self.inside == "textarea":
            self.forms[-1].fields[self.name] = [data.removeprefix("\n")]
        elif self.inside == "button":
            self.forms[-1].buttons.setdefault(self.name, data)

    def handle_endtag(self, tag):
        if tag == self.inside:
            self.inside = None
