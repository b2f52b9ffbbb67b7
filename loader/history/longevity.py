"""How much each edit to a page added, and how well it lasted (Qin, eq. 1-4)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wikiquality.core.settings import LongevitySettings
from wikiquality.loader.history.judging import Corpus, Floats, Integers, find_reverts, judge
from wikiquality.loader.history.words import split_lines
from wikiquality.loader.page import UNKNOWN, Page, Revisions
from wikiquality.loader.texts import Texts


class EditScores(NamedTuple):
    """One value a revision. NaN stands for a value that cannot be known."""

    size: Floats
    quality: Floats
    longevity: Floats
    revert: NDArray[np.bool_]


def score_edits(page: Page, settings: LongevitySettings) -> EditScores:
    """Longevity is an edit's size times its quality, the share of it that later editors kept."""
    revisions = page.revisions
    size, quality, longevity = np.full((3, len(revisions)), np.nan)
    credited = ~page.parent_missing

    if settings.contribution == "edits":
        size[credited] = quality[credited] = 1
        longevity[:] = credited
    else:
        by_text = settings.contribution == "text"
        known = revisions["version" if by_text else "bytes"] != UNKNOWN
        # After a gap there is no telling an editor's own change from what the gap hides.
        credited[1:] &= known[:-1]
        corpus, versions = _by_text(page.texts, revisions[known]) if by_text else _by_size(revisions[known])
        as_published = settings.method == "paper"
        size[known], quality[known] = judge(
            corpus,
            versions,
            people(revisions)[known],
            credited[known],
            settings.judges,
            1 if as_published else settings.lookback,
            not as_published,
        )
        longevity[known] = np.where(np.isnan(quality), 0, size * quality)[known]
    return EditScores(size, quality, longevity, _reverts(revisions, settings.lookback))


def people(revisions: Revisions) -> Integers:
    """A number for each revision's editor. Hidden editors are not one person, so each gets their own."""
    editors = revisions["editor"]
    return np.where(editors == UNKNOWN, -1 - np.arange(len(editors)), editors)


def _by_text(texts: Texts, revisions: Revisions) -> tuple[Corpus, Integers]:
    words, line_starts = split_lines(texts.lines)
    lengths = np.zeros(len(texts.starts), np.int64)
    lengths[:-1] = np.add.reduceat(np.diff(line_starts)[texts.line_numbers], texts.starts[:-1])
    corpus = Corpus(lengths, words, line_starts, np.array(texts.line_numbers), np.array(texts.starts))
    return corpus, revisions["version"].astype(np.int64)


def _by_size(revisions: Revisions) -> tuple[Corpus, Integers]:
    # Equal checksums mean equal sizes, so the difference in size is the whole distance.
    lengths = np.append(revisions["bytes"].astype(np.int64), 0)
    nothing = np.empty(0, np.int64)
    corpus = Corpus(lengths, nothing.astype(np.uint32), nothing, nothing.astype(np.int32), nothing)
    return corpus, np.arange(len(revisions))


def _reverts(revisions: Revisions, lookback: int) -> NDArray[np.bool_]:
    """Stubs have only checksums to tell equal versions by, and old exports only texts."""
    checksums = revisions["checksum"].astype("S8").view(np.int64)
    versions = revisions["version"].astype(np.int64) - UNKNOWN
    return find_reverts(checksums, lookback) | find_reverts(versions, lookback)
