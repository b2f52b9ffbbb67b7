"""A small made-up wiki with one of everything that fetching has to handle."""

from datetime import datetime, timedelta
from itertools import count
from xml.sax.saxutils import escape

LONG_HISTORY = 120
AWKWARD_TITLES = ["NaN", "1984", "007", "=", "+44", "C++", "AC/DC", '"Heroes"', "%", "Été & co"]
MANY_TITLES = [f"Очень длинное название статьи {number}" for number in range(60)]

# Title: (editor, text) for each revision.
PAGES = {
    "Moon": [
        ("Alice", "The Moon."),
        ("192.0.2.7", ""),
        ("de>Carla", "The Moon is back."),
        ("2001:DB8:0:0:0:0:0:1", "The Moon is <b>back</b> &\n  round. "),
        ("Bob", "[[sun|Sun]] [[Terra]] [[Comet]] [[Nowhere]] <!-- [[Long]] --> {{Sky}} [[Category:Space]]"),
    ],
    "Luna": [("Alice", "#REDIRECT [[Moon#Name]]")],
    "Talk:Moon": [("Alice", "{{WikiProject Space|class=C}}"), ("Bob", "{{WikiProject Space|class=B}}")],
    "Talk:Moon/Rating": [("Bob", "B [[Category:Rated]]")],
    "Talk:Moon/Archive": [("Bob", "Old talk")],
    "Template:Sky": [("Bob", "[[Secrets]]")],
    "Sun": [(["Alice", "Bob"][number // 3 % 2], f"Sun {number} [[Category:Stars]]") for number in range(30)],
    "Talk:Sun": [("Bob", "[[Category:Rated]]")],
    "Earth": [("Alice", "Earth"), ("Bob", "The Earth")],
    "Terra": [("Alice", "#REDIRECT [[Earth]]")],
    "Comet": [("Alice", "A comet")],
    "Ping": [("Alice", "#REDIRECT [[Pong]]")],
    "Pong": [("Alice", "#REDIRECT [[Ping]]")],
    "Long": [(["Alice", "Bob"][number % 2], f"Version {number}") for number in range(LONG_HISTORY)],
    "Secrets": [("Alice", "one"), ("Mallory", "two"), ("Mallory", "three"), ("Bob", "four"), ("Bob", "five")],
    "Huge": [("Alice", "small"), ("Bob", "large " * 9000), ("Alice", "small again"), ("Bob", "vast " * 9000)],
    "Category:Space": [("Alice", "[[Category:Stars]] [[Category:Everything]]")],
    "Category:Stars": [("Alice", "[[Category:Space]]")],
    "User talk:Alice": [("Bob", "Hello"), ("Alice", "Archived")],
    "User talk:Alice/Archive 1": [("Bob", "Hi"), ("Carla", "Hi, hi")],
    "User talk:Alice Springs": [("Bob", "Hello")],
    "User talk:Alice Springs/Old": [("Bob", "Hello")],
    "User talk:Alicia": [("Alice", "#REDIRECT [[User talk:Alice]]")],
    "User talk:Bob": [("Bob", "#REDIRECT [[User talk:Bobby]]")],
    "User talk:Bobby": [("Bob", "#REDIRECT [[User talk:Robert]]")],
    "User talk:Robert": [("Alice", "Hello")],
    "User talk:Robert/2020": [("Alice", "Old")],
} | {title: [("Alice", "Text")] for title in AWKWARD_TITLES + MANY_TITLES}


def write_export(path, pages):
    times = (datetime(2020, 1, 1) + timedelta(hours=hours) for hours in count())
    parts = ['<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10">']
    for title, revisions in pages.items():
        parts.append(f"<page><title>{escape(title)}</title>")
        parts += [
            f"<revision><timestamp>{next(times).isoformat()}Z</timestamp><contributor><username>{escape(editor)}"
            f"</username></contributor><comment>Edit</comment><text>{escape(text)}</text></revision>"
            for editor, text in revisions
        ]
        parts.append("</page>")
    path.write_text("".join([*parts, "</mediawiki>"]), "utf-8")
    return path
