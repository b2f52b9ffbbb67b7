"""A wiki's quality classes."""

from dataclasses import dataclass

ENGLISH_CLASSES = ("Stub", "Start", "C", "B", "GA", "A", "FA")


@dataclass(frozen=True)
class Scale:
    """Quality classes from low to high.

    `standings` gives, for each class, the English class of the same standing. The papers define
    their tasks on those. `reviewed` holds the classes that only a formal review can award.
    """

    name: str
    classes: tuple[str, ...]
    standings: tuple[str, ...]
    reviewed: tuple[str, ...] = ()
