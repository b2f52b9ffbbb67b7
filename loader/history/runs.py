"""Finding the runs of words that two versions share.

Versions of a page are mostly alike. So `walk` first follows both side by side, at the speed of a
memory comparison, and `search` indexes only the few words that this leaves.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wikiquality.loader.history.words import Words

# (-length, start in a, start in b), so that runs sort longest first and then leftmost first.
Run = tuple[int, int, int]
Positions = NDArray[np.int64]

LONG = 24  # a run of this many words is taken to be no accident
_BLOCK = 32  # words compared at once, for the processor's vector instructions
_NEAR = 48  # how far from its expected place `walk` first looks for the next run
_MAX_PARTNERS = 32  # how many equal pairs of words `search` tries; keeps repetitive text linear
_NONE = -1


@njit(cache=True, inline="always")
def _run_through(a: Words, b: Words, i: int, j: int) -> Run:
    """The whole run that holds a[i] and b[j]."""
    ahead, most = 0, min(len(a) - i, len(b) - j)
    while ahead < min(most, _BLOCK) and a[i + ahead] == b[j + ahead]:
        ahead += 1
    if ahead == _BLOCK:
        ahead += _common_start(a[i + ahead :], b[j + ahead :])
    while i > 0 and j > 0 and a[i - 1] == b[j - 1]:
        i, j, ahead = i - 1, j - 1, ahead + 1
    return -ahead, i, j


@njit(cache=True)
def _common_start(a: Words, b: Words) -> int:
    # Unsigned indexes spare numba its check for negative ones, which would prevent vector instructions.
    length, most, block = np.uint64(0), np.uint64(min(len(a), len(b))), np.uint64(_BLOCK)
    while length + block <= most:
        differ = np.uint32(0)
        for offset in range(block):
            differ = np.uint32(differ | a[length + offset] ^ b[length + offset])
        if differ:
            break
        length += block
    while length < most and a[length] == b[length]:
        length += np.uint64(1)
    return np.int64(length)  # type: ignore[return-value]


@njit(cache=True)
def walk(a: Words, b: Words) -> list[Run]:
    """Long runs, found by probing `a` at steps and looking near the same place in `b`. It can miss some."""
    runs = [(0, 0, 0) for _ in range(0)]
    i = resume = misses = 0
    while i + 2 < len(a) and resume < len(b):
        # Each miss means a larger change: look further, and probe less often.
        reach = _NEAR << min(misses, 16)
        i += 2 + (LONG * misses) // 2
        tries = 0
        for j in range(resume, min(resume + reach, len(b) - 1) if i + 1 < len(a) else 0):
            if b[j] == a[i] and b[j + 1] == a[i + 1]:
                run = _run_through(a, b, i, j)
                if -run[0] >= LONG:
                    runs.append(run)
                    i, resume, misses = run[1] - run[0], run[2] - run[0], -1
                    break
                tries += 1
                if tries == _MAX_PARTNERS:
                    break
        misses += 1
    return runs


@njit(cache=True)
def search(a: Words, b: Words, free_a: Positions, free_b: Positions, runs: list[Run]) -> int:
    """Add to `runs` those that hold a pair of words at the given places. Returns the greatest length."""
    bits = 4
    while 1 << bits < 2 * len(free_b):
        bits += 1
    first = np.full(1 << bits, _NONE, np.int32)
    partners = np.zeros(1 << bits, np.int32)
    following = np.empty(len(free_b), np.int32)
    for entry in range(len(free_b) - 1, -1, -1):
        slot = _slot(b, free_b[entry], bits)
        following[entry], first[slot] = first[slot], entry
        partners[slot] += 1

    longest = skip_to = 0
    # For each offset between the texts, where its latest run ends, so that a run is added only once.
    ends = np.zeros(256, np.int64)
    offsets = np.zeros(256, np.int64)
    for i in free_a:
        if i < skip_to:
            continue
        slot = _slot(a, i, bits)
        entry = first[slot]
        for _ in range(min(partners[slot], _MAX_PARTNERS)):
            j = free_b[entry]
            entry = following[entry]
            recent = (j - i) & 255
            if a[i] == b[j] and a[i + 1] == b[j + 1] and not (offsets[recent] == j - i and i < ends[recent]):
                run = _run_through(a, b, i, j)
                runs.append(run)
                offsets[recent], ends[recent] = j - i, run[1] - run[0]
                longest = max(longest, -run[0])
                if -run[0] >= LONG:
                    skip_to = max(skip_to, ends[recent] - LONG // 2)
        if partners[slot] > _MAX_PARTNERS:  # pair the n-th occurrence in a with those from the n-th in b
            first[slot] = following[first[slot]]
            partners[slot] -= 1
    return longest


@njit(cache=True, inline="always")
def _slot(words: Words, position: int, bits: int) -> int:
    pair = np.uint64(words[position]) << np.uint64(32) | np.uint64(words[position + 1])
    return np.int64(pair * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - bits))  # type: ignore[return-value]
