"""The constants of the two papers, as settings. A workspace remembers the ones last given."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

from wikiquality.core.errors import InputError

Method = Literal["default", "paper"]
Measure = Literal["text", "size", "edits"]  # best first
Step = Literal["authors", "centrality", "scores", "motifs", "grades"]

# Qin's M is 10 words. These are its like in each measure's unit.
MIN_CONTRIBUTION: dict[Measure, float] = {"text": 10, "size": 60, "edits": 0}
UNITS: dict[Measure, str] = {"text": "words", "size": "bytes", "edits": "edits"}


def require_choice(name: str, value: object, choices: Any) -> None:
    """Raise InputError unless the value is one of a Literal type's."""
    if value not in get_args(choices):
        raise InputError(f"Unknown {name} {value!r}. Choose from: {', '.join(get_args(choices))}.")


def require_at_least(name: str, value: float | None, least: float) -> None:
    if value is not None and not value >= least:
        raise InputError(f"{name} must be at least {least}, not {value}.")


class _Settings:
    def updated(self, changes: Mapping[str, Any]) -> Self:
        """A copy with the given settings. None keeps a setting as it is."""
        if unknown := changes.keys() - vars(self).keys():
            raise InputError(f"Unknown setting {min(unknown)!r}. Choose from: {', '.join(vars(self))}.")
        given = {name: value for name, value in changes.items() if value is not None}
        return replace(self, **given)  # type: ignore[type-var]


@dataclass(frozen=True)
class LongevitySettings(_Settings):
    """How edits are scored (Qin, eq. 1-5)."""

    method: Method = "default"
    contribution: Measure = "text"
    judges: int = 10
    lookback: int = 15  # how many earlier versions an edit may be restoring

    def __post_init__(self) -> None:
        require_choice("method", self.method, Method)
        require_choice("contribution", self.contribution, Measure)
        require_at_least("judges", self.judges, 1)
        require_at_least("lookback", self.lookback, 1)


@dataclass(frozen=True)
class AnalysisSettings(_Settings):
    """How authors are chosen (Qin, eq. 6), networks measured, and ego networks cut (Wu, section 3)."""

    with_bots: bool = False
    min_contribution: float | None = None  # Qin's M; None takes it from MIN_CONTRIBUTION
    min_authors: int = 20  # Qin's K
    author_share: float = 0.9  # Qin's theta
    damping: float = 0.85
    betweenness_sources: int = 250  # for networks too large for the exact value
    window: int = 200
    seed: int = 0

    def __post_init__(self) -> None:
        require_at_least("min_contribution", self.min_contribution, 0)
        require_at_least("seed", self.seed, 0)
        for name in ("min_authors", "betweenness_sources", "window"):
            require_at_least(name, getattr(self, name), 1)
        if not 0 <= self.author_share <= 1:
            raise InputError(f"author_share must be from 0 to 1, not {self.author_share}.")
        if not 0 < self.damping < 1:
            raise InputError(f"damping must be between 0 and 1, not {self.damping}.")
