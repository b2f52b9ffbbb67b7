"""The hot loop of edit longevity: each edit, measured against the versions that follow it."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wikiquality.loader.history.distance import distance
from wikiquality.loader.history.words import Words

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

EMPTY = -1  # the version before a page's first
_SLOTS = 64  # versions whose words are kept at hand


class Corpus(NamedTuple):
    """The versions of a page. With no `version_starts`, only their lengths are known."""

    lengths: Integers  # of each version; the last is EMPTY's
    words: Words
    line_starts: Integers
    line_numbers: NDArray[np.int32]
    version_starts: Integers


class _Memo(NamedTuple):
    versions: Integers
    words: list[Words]
    distances: dict[tuple[int, int], float]


@njit(cache=True)
def judge(
    corpus: Corpus,
    versions: Integers,
    people: Integers,
    credited: NDArray[np.bool_],
    judges: int,
    lookback: int,
    latest_judges_the_rest: bool,
) -> tuple[Floats, Floats]:
    """The size and quality of each edit (Qin, eq. 2 and 3), or NaN where there is none."""
    count = len(versions)
    sizes, qualities = np.full(count, np.nan), np.full(count, np.nan)
    memo = _Memo(np.full(_SLOTS, EMPTY - 1), [corpus.words[:0]] * _SLOTS, {(EMPTY, EMPTY): 0.0})
    next_by_another = np.full(count, count)
    for i in range(count - 2, -1, -1):
        next_by_another[i] = i + 1 if people[i + 1] != people[i] else next_by_another[i + 1]

    for i in range(count):
        if not credited[i]:
            continue
        version = versions[i]
        base, size = _closest_earlier(corpus, memo, versions, i, lookback)
        sizes[i] = size
        if size == 0:
            continue
        total, heard, j = 0.0, 0, i + 1
        while j < count and heard < judges:
            if people[j] == people[i]:
                j = next_by_another[j]
                continue
            total += _verdict(corpus, memo, base, version, versions[j], size)
            heard, j = heard + 1, j + 1
        if heard:
            qualities[i] = total / heard
        elif latest_judges_the_rest:
            qualities[i] = _verdict(corpus, memo, base, version, versions[-1], size)
    return sizes, qualities


@njit(cache=True, inline="always")
def _closest_earlier(
    corpus: Corpus, memo: _Memo, versions: Integers, i: int, lookback: int
) -> tuple[int, float]:
    """The closest of the versions before the i-th, and its distance. The latest wins a tie."""
    version = versions[i]
    for earlier in range(max(i - lookback, 0), i):
        if versions[earlier] == version:
            return version, 0.0
    base, size = EMPTY, np.inf
    for earlier in range(i - 1, max(i - lookback, -1) - 1, -1):
        candidate = versions[earlier] if earlier >= 0 else EMPTY
        # No distance is below the difference in length, which rules out most candidates for free.
        if abs(corpus.lengths[candidate] - corpus.lengths[version]) < size:
            apart = _distance(corpus, memo, candidate, version)
            if apart < size:
                base, size = candidate, apart
    return base, size


@njit(cache=True, inline="always")
def _verdict(corpus: Corpus, memo: _Memo, base: int, version: int, later: int, size: float) -> float:
    closer = _distance(corpus, memo, base, later) - _distance(corpus, memo, version, later)
    return min(1.0, max(-1.0, closer / size))


@njit(cache=True, inline="always")
def _distance(corpus: Corpus, memo: _Memo, older: int, newer: int) -> float:
    one, other = corpus.lengths[older], corpus.lengths[newer]
    if older == newer or one == 0 or other == 0 or len(corpus.version_starts) == 0:
        return float(abs(one - other))
    if (older, newer) not in memo.distances:
        memo.distances[older, newer] = distance(_words(corpus, memo, older), _words(corpus, memo, newer))
    return memo.distances[older, newer]


@njit(cache=True)
def _words(corpus: Corpus, memo: _Memo, version: int) -> Words:
    slot = version % _SLOTS
    if memo.versions[slot] != version:
        words = np.empty(corpus.lengths[version], np.uint32)
        filled = np.uint64(0)
        for line in corpus.line_numbers[corpus.version_starts[version] : corpus.version_starts[version + 1]]:
            start, length = (
                np.uint64(corpus.line_starts[line]),
                corpus.line_starts[line + 1] - corpus.line_starts[line],
            )
            for offset in range(np.uint64(length)):
                words[filled + offset] = corpus.words[start + offset]
            filled += np.uint64(length)
        memo.versions[slot], memo.words[slot] = version, words
    return memo.words[slot]
