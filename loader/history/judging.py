"""The hot loops of edit longevity: each edit, measured against the versions around it."""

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
    count, lengths, has_words = len(versions), corpus.lengths, len(corpus.version_starts) > 0
    memo = _Memo(np.full(_SLOTS, EMPTY), [corpus.words[:0]] * _SLOTS, {(EMPTY, EMPTY): 0.0})

    # These are closures because handing arrays to a function costs more than most distances do.
    def apart(older: int, newer: int) -> float:
        if has_words and older != newer and lengths[older] and lengths[newer]:
            return _remembered_distance(corpus, memo, older, newer)
        return float(abs(lengths[older] - lengths[newer]))

    def closest_earlier(i: int) -> tuple[int, float]:
        """The closest of the versions before the i-th, and its distance. The latest wins a tie."""
        base, size = EMPTY, np.inf
        for earlier in range(max(i - lookback, 0), i):
            if versions[earlier] == versions[i]:
                base, size = versions[i], 0.0
        for earlier in range(i - 1, max(i - lookback, -1) - 1, -1):
            candidate = versions[earlier] if earlier >= 0 else EMPTY
            # No distance is below the difference in length, which rules out most candidates for free.
            if abs(lengths[candidate] - lengths[versions[i]]) < size:
                candidates_size = apart(candidate, versions[i])
                if candidates_size < size:
                    base, size = candidate, candidates_size
        return base, size

    next_by_another = np.full(count, count)
    for i in range(count - 2, -1, -1):
        next_by_another[i] = i + 1 if people[i + 1] != people[i] else next_by_another[i + 1]

    sizes, qualities = np.full(count, np.nan), np.full(count, np.nan)
    for i in range(count):
        if not credited[i]:
            continue
        base, sizes[i] = closest_earlier(i)
        total, heard, j = 0.0, 0, next_by_another[i]
        if j == count and latest_judges_the_rest:
            j = count - 1
        while sizes[i] and j < count and heard < judges:
            closer = apart(base, versions[j]) - apart(versions[i], versions[j])
            total, heard, j = total + min(1.0, max(-1.0, closer / sizes[i])), heard + 1, j + 1
            if j < count and people[j] == people[i]:
                j = next_by_another[j]
        if heard:
            qualities[i] = total / heard
    return sizes, qualities


@njit(cache=True)
def find_reverts(contents: Integers, lookback: int) -> NDArray[np.bool_]:
    """Whether each revision undoes others by bringing back one of the last few. A content of 0 is unknown."""
    reverts = np.zeros(len(contents), np.bool_)
    for i in range(2, len(contents)):
        if contents[i] and contents[i] != contents[i - 1]:
            for earlier in range(max(i - lookback, 0), i - 1):
                reverts[i] |= contents[earlier] == contents[i]
    return reverts


@njit(cache=True)
def _remembered_distance(corpus: Corpus, memo: _Memo, older: int, newer: int) -> float:
    if (older, newer) not in memo.distances:
        memo.distances[older, newer] = distance(_words(corpus, memo, older), _words(corpus, memo, newer))
    return memo.distances[older, newer]


@njit(cache=True)
def _words(corpus: Corpus, memo: _Memo, version: int) -> Words:
    slot = version % _SLOTS
    if memo.versions[slot] != version:
        words = np.empty(corpus.lengths[version], np.uint32)
        filled = 0
        for line in corpus.line_numbers[corpus.version_starts[version] : corpus.version_starts[version + 1]]:
            start, stop = corpus.line_starts[line], corpus.line_starts[line + 1]
            for offset in range(stop - start):
                words[np.uint64(filled + offset)] = corpus.words[np.uint64(start + offset)]
            filled += stop - start
        memo.versions[slot], memo.words[slot] = version, words
    return memo.words[slot]
