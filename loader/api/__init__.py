"""Fetching from a live wiki through the Action API."""

from wikiquality.loader.api.fetcher import Batch, Fetcher
from wikiquality.loader.api.selection import Selection
from wikiquality.loader.api.wanted import KnownPage

__all__ = ["Batch", "Fetcher", "KnownPage", "Selection"]
