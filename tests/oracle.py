"""Edit longevity in plain Python, written straight from docs/methods.md with no thought for speed."""

import math
from collections import defaultdict
from functools import cache
from itertools import combinations

import regex

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(
    rf"[[\p{{L}}\p{{M}}\p{{Nd}}]&&[{_UNSPACED}]]|[[\p{{L}}\p{{M}}\p{{Nd}}]--[{_UNSPACED}]]+", regex.VERSION1
)


def words(text):
    return _WORD.findall(text)


def distance(a, b):
    if list(a) == list(b):
        return 0
    runs = _matched_runs(list(a), list(b))
    kept = sum(length for length, _, _ in runs)
    inserted, deleted = len(b) - kept, len(a) - kept
    moved = sum(x[0] * y[0] for x, y in combinations(runs, 2) if (x[1] < y[1]) != (x[2] < y[2]))
    return max(inserted, deleted) - min(inserted, deleted) / 2 + moved / max(len(a), len(b), 1)


def _matched_runs(a, b):
    """Again and again, the longest run of unmatched words, and of those the leftmost."""
    places = defaultdict(list)
    for j in range(len(b) - 1):
        places[b[j], b[j + 1]].append(j)
    runs = []
    while True:
        best = (0, 0, 0)
        for i in range(len(a) - 1):
            for j in places.get((a[i], a[i + 1]), ()):
                if i and j and a[i - 1] is not None and a[i - 1] == b[j - 1]:
                    continue  # the middle of a longer run
                length = 0
                while (
                    i + length < len(a) and j + length < len(b) and None is not a[i + length] == b[j + length]
                ):
                    length += 1
                if length > best[0]:
                    best = (length, i, j)
        length, i, j = best
        if length < 2:
            return runs
        runs.append(best)
        a[i : i + length] = b[j : j + length] = [None] * length


def longevity(history, method="default", by_size=False, judges=10, lookback=15):
    """(size, quality, longevity) for each (editor, text). None is a hidden editor, or a hidden text."""

    @cache
    def apart(one, other):
        return abs(len(one.encode()) - len(other.encode())) if by_size else distance(words(one), words(other))

    visible = [(place, editor, text) for place, (editor, text) in enumerate(history) if text is not None]
    scores = [(math.nan, math.nan, math.nan)] * len(history)
    for number, (place, editor, text) in enumerate(visible):
        if place and history[place - 1][1] is None:
            scores[place] = (math.nan, math.nan, 0)
            continue
        earlier = ["", *(text for _, _, text in visible[:number])][::-1][
            : 1 if method == "paper" else lookback
        ]
        base = min(earlier, key=lambda version: apart(version, text))
        size = apart(base, text)
        later = [text for _, other, text in visible[number + 1 :] if other is None or other != editor][
            :judges
        ]
        if not later and method == "default":
            later = [visible[-1][2]]
        if not (size and later):
            scores[place] = (size, math.nan, 0)
            continue
        verdicts = [max(-1, min(1, (apart(base, judge) - apart(text, judge)) / size)) for judge in later]
        quality = sum(verdicts) / len(verdicts)
        scores[place] = (size, quality, size * quality)
    return scores
