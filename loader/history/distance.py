"""The edit distance between two versions (Qin, eq. 1)."""

from heapq import heapify, heappop, heappush

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wikiquality.loader.history.runs import LONG, Positions, Run, search, walk
from wikiquality.loader.history.words import Words

Flags = NDArray[np.uint8]

_MAX_SEARCHES = 3
_BLOCK = 64


@njit(cache=True)
def distance(a: Words, b: Words) -> float:
    """max(I, D) - min(I, D) / 2 + M, for the words inserted, deleted and moved.

    Runs of two or more words are matched, long ones first, each word at most once.
    """
    candidates = walk(a, b)
    matched, used_a, used_b = _match(candidates.copy(), len(a), len(b))
    for _ in range(_MAX_SEARCHES):
        longest = search(a, b, _free_pairs(used_a), _free_pairs(used_b), candidates)
        if longest:
            matched, used_a, used_b = _match(candidates.copy(), len(a), len(b))
        if longest < LONG:  # only a long run can displace one of the walk's, and so free more words
            break
    kept = 0
    for run in matched:
        kept -= run[0]
    larger, smaller = max(len(a), len(b)), min(len(a), len(b))
    return larger - kept - (smaller - kept) / 2 + _crossings(matched) / max(larger, 1)


@njit(cache=True)
def _match(queue: list[Run], words_a: int, words_b: int) -> tuple[list[Run], Flags, Flags]:
    """Take the longest run again and again. What a taken run leaves of another goes back in the queue."""
    used_a, used_b = np.zeros(words_a, np.uint8), np.zeros(words_b, np.uint8)
    matched = queue[:0]
    heapify(queue)
    while queue:
        run = heappop(queue)
        length, i, j = -run[0], run[1], run[2]
        start = 0
        while start < length:
            free = min(_stretch(used_a, i + start, i + length, 0), _stretch(used_b, j + start, j + length, 0))
            if free == length:
                used_a[i : i + length] = 1
                used_b[j : j + length] = 1
                matched.append(run)
                break
            if free >= 2:
                heappush(queue, (-free, i + start, j + start))
            start += free
            start += max(
                _stretch(used_a, i + start, i + length, 1), _stretch(used_b, j + start, j + length, 1)
            )
    return matched, used_a, used_b


@njit(cache=True, inline="always")
def _stretch(flags: Flags, start: int, stop: int, value: int) -> int:
    """How many flags in a row, from `start`, have the value."""
    position, end, block = np.uint64(start), np.uint64(stop), np.uint64(_BLOCK)
    while position + block <= end:
        differ = np.uint8(0)
        for offset in range(block):
            differ = np.uint8(differ | flags[position + offset] ^ value)
        if differ:
            break
        position += block
    while position < end and flags[position] == value:
        position += np.uint64(1)
    return np.int64(position) - start  # type: ignore[return-value]


@njit(cache=True)
def _free_pairs(used: Flags) -> Positions:
    """Where two unmatched words in a row start."""
    positions = np.empty(len(used), np.int64)
    found = start = 0
    while start < len(used):
        start += _stretch(used, start, len(used), 1)
        stop = start + _stretch(used, start, len(used), 0)
        for position in range(start, stop - 1):
            positions[found] = position
            found += 1
        start = stop
    return positions[:found]


@njit(cache=True)
def _crossings(runs: list[Run]) -> int:
    """Over all pairs of runs whose order is reversed, the sum of the products of their lengths."""
    count = len(runs)
    in_a, in_b = np.empty(count, np.int64), np.empty(count, np.int64)
    for index, (_, i, j) in enumerate(runs):
        in_a[index], in_b[index] = i, j
    rank_from_end = np.empty(count, np.int64)
    rank_from_end[np.argsort(in_b)] = np.arange(count, 0, -1)
    later_in_b = np.zeros(count + 1, np.int64)  # a Fenwick tree of the lengths seen so far
    total = 0
    for index in np.argsort(in_a):
        length = -runs[index][0]
        node = rank_from_end[index]
        while node:
            total += length * later_in_b[node]
            node -= node & -node
        node = rank_from_end[index]
        while node <= count:
            later_in_b[node] += length
            node += node & -node
    return total
