"""Words, and the shape of markup, as hash buckets. These loops visit every character, so are compiled."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from zlib import crc32

import numpy as np
from numba import njit
from numpy.typing import NDArray

Buckets = NDArray[np.uint16]
Characters = NDArray[np.uint16]  # UTF-16 code units

_OTHER, _LETTER, _CAPITAL, _DIGIT, _UNSPACED = range(5)
# Thai and Lao, Tibetan and Burmese, Khmer, kana, Chinese: written without spaces, so a character is a word.
_UNSPACED_RANGES = ((0x0E00, 0x109F), (0x1780, 0x17FF), (0x3040, 0x30FF), (0x3400, 0x9FFF))
_SHAPE_LENGTH = 4
_SPACE = ord(" ")
_FNV_OFFSET, _FNV_PRIME, _32_BITS = 0x811C9DC5, 0x01000193, 0xFFFFFFFF


def hash_names(names: Iterable[str]) -> Buckets:
    """One bucket for each name."""
    return np.array([crc32(name.encode()) for name in names], np.uint32).astype(np.uint16)


def hash_words(prose: str) -> tuple[Buckets, NDArray[np.int32]]:
    """The bucket and the length of each word, in any letter case. All numbers of one length are one word."""
    return _words(_characters(prose.lower()), _kinds())


def hash_shapes(text: str) -> Buckets:
    """The bucket of each run of four symbols, where a stretch of words or a number is one symbol.

    `.<ref>{{cite` and `</ref>.` are habits of markup that tell careful articles from careless ones.
    """
    return _shapes(_characters(text), _kinds())


def _characters(text: str) -> Characters:
    return np.frombuffer(text.encode("utf-16-le"), np.uint16)


@cache
def _kinds() -> NDArray[np.uint8]:
    """The kind of every UTF-16 code unit. Surrogates count as letters, for the scripts that need them."""
    by_category = {"Lu": _CAPITAL, "Nd": _DIGIT} | dict.fromkeys(
        ["Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Cs"], _LETTER
    )
    kinds = np.array([by_category.get(unicodedata.category(chr(code)), _OTHER) for code in range(1 << 16)])
    for first, last in _UNSPACED_RANGES:
        block = kinds[first : last + 1]
        block[block == _LETTER] = _UNSPACED
    return kinds.astype(np.uint8)


@njit(cache=True)
def _mix(state: int, symbol: int) -> int:
    """One step of the FNV-1a hash."""
    return ((state ^ symbol) * _FNV_PRIME) & _32_BITS


@njit(cache=True)
def _words(characters: Characters, kinds: NDArray[np.uint8]) -> tuple[Buckets, NDArray[np.int32]]:
    buckets = np.empty(len(characters), np.uint16)
    lengths = np.empty(len(characters), np.int32)
    found, state, length = 0, _FNV_OFFSET, 0
    for index, character in enumerate(characters):
        kind = kinds[character]
        if kind == _OTHER:
            continue
        state, length = _mix(state, 0 if kind == _DIGIT else character), length + 1
        following = kinds[characters[index + 1]] if index + 1 < len(characters) else _OTHER
        if kind == _UNSPACED or following in (_OTHER, _UNSPACED):
            buckets[found], lengths[found] = (state >> 16) ^ (state & 0xFFFF), length
            found, state, length = found + 1, _FNV_OFFSET, 0
    return buckets[:found], lengths[:found]


@njit(cache=True)
def _shapes(characters: Characters, kinds: NDArray[np.uint8]) -> Buckets:
    symbols = np.empty(len(characters), np.uint16)
    found, previous = 0, _OTHER
    for character in characters:
        kind = kinds[character]
        in_words = previous != _OTHER and previous != _DIGIT
        if kind == _OTHER:
            if character == _SPACE and in_words:
                continue
            symbols[found] = character
            found += 1
        elif (kind == _DIGIT and previous != _DIGIT) or (kind != _DIGIT and not in_words):
            symbols[found] = kind
            found += 1
        previous = kind
    buckets = np.empty(max(found - _SHAPE_LENGTH + 1, 0), np.uint16)
    for start in range(len(buckets)):
        state = _FNV_OFFSET
        for offset in range(_SHAPE_LENGTH):
            state = _mix(state, symbols[start + offset])
        buckets[start] = (state >> 16) ^ (state & 0xFFFF)
    return buckets
