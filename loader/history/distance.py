"""The edit distance between two versions (Qin, eq. 1)."""

from heapq import heapify, heappop, heappush

import numpy as np
from numba import njit

from wikiquality.loader.history.runs import LONG, Run, search, walk
from wikiquality.loader.history.scanning import Flags, mark, stretch
from wikiquality.loader.history.words import Words

_SHORTEST = 2
_FEW_RUNS = 24


@njit(cache=True)
def distance(a: Words, b: Words) -> float:
    """max(I, D) - min(I, D) / 2 + M, for the words inserted, deleted and moved.

    Runs of two or more words are matched, long ones first, each word at most once.
    """
    if len(a) == len(b) == 1 and a[0] == b[0]:  # equal texts, though too short for a run
        return 0.0
    used_a, used_b = np.zeros(len(a), np.uint8), np.zeros(len(b), np.uint8)
    walked = walk(a, b)
    matched = _match(walked, used_a, used_b, LONG)
    missed = search(a, b, used_a, used_b, LONG)
    if missed:  # one of them may be longer than a walked run that it overlaps
        used_a, used_b = np.zeros(len(a), np.uint8), np.zeros(len(b), np.uint8)
        matched = _match(walked + missed, used_a, used_b, LONG)
    matched.extend(_match(search(a, b, used_a, used_b, _SHORTEST), used_a, used_b, _SHORTEST))

    kept = 0
    for run in matched:
        kept -= run[0]
    larger, smaller = max(len(a), len(b)), min(len(a), len(b))
    return larger - kept - (smaller - kept) / 2 + _crossings(matched) / max(larger, 1)


@njit(cache=True)
def _match(runs: list[Run], used_a: Flags, used_b: Flags, shortest: int) -> list[Run]:
    """Take the longest run again and again. What a taken run leaves of another goes back in the queue."""
    # Most runs are mere pairs. They come in order, so they need not go through the heap.
    pairs = [run for run in runs if -run[0] == _SHORTEST]
    queue = [run for run in runs if -run[0] > _SHORTEST]
    heapify(queue)
    matched = runs[:0]
    next_pair = 0
    while queue or next_pair < len(pairs):
        if queue and (next_pair == len(pairs) or queue[0] < pairs[next_pair]):
            run = heappop(queue)
        else:
            run, next_pair = pairs[next_pair], next_pair + 1
        length, i, j = -run[0], run[1], run[2]
        start = 0
        while start + shortest <= length:
            free = stretch(used_a, i + start, i + length, 0)
            free = stretch(used_b, j + start, j + start + free, 0)
            if free == length:
                mark(used_a, i, length)
                mark(used_b, j, length)
                matched.append(run)
                break
            if free >= shortest:
                heappush(queue, (-free, i + start, j + start))
            start += free
            start += max(stretch(used_a, i + start, i + length, 1), stretch(used_b, j + start, j + length, 1))
    return matched


@njit(cache=True)
def _crossings(runs: list[Run]) -> int:
    """Over all pairs of runs whose order is reversed, the sum of the products of their lengths."""
    count, total = len(runs), 0
    if count <= _FEW_RUNS:  # nearly always, and then trying each pair is quicker than sorting
        for one in runs:
            for other in runs:
                total += one[0] * other[0] * (one[1] < other[1] and one[2] > other[2])
        return total

    in_a, in_b = np.empty(count, np.int64), np.empty(count, np.int64)
    for index, (_, i, j) in enumerate(runs):
        in_a[index], in_b[index] = i, j
    rank_from_end = np.empty(count, np.int64)
    rank_from_end[np.argsort(in_b)] = np.arange(count, 0, -1)
    later_in_b = np.zeros(count + 1, np.int64)  # a Fenwick tree of the lengths seen so far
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
