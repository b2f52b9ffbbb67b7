"""Wall time and peak memory."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil

_MEMORY_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float = 0  # the peak of all Python processes together, less what they held before


@dataclass(frozen=True)
class Row:
    """One comparison. `at_most` bounds ours / theirs, and `faster` bounds theirs / ours."""

    step: str
    ours: Timing
    against: str = ""
    theirs: Timing | None = None
    at_most: float | None = None
    faster: float | None = None

    def __str__(self) -> str:
        cells = [self.step, f"{self.ours.seconds:.2f} s", f"{self.ours.megabytes:,.0f} MB", self.against]
        if self.theirs:
            ratio = self.ours.seconds / self.theirs.seconds
            cells += [
                f"{self.theirs.seconds:.2f} s",
                f"{1 / ratio:.3g}x faster" if self.faster else f"{ratio:.3g}x",
            ]
            if bound := self.faster or self.at_most:
                met = ratio * bound <= 1 if self.faster else ratio <= bound
                cells.append(
                    f"{'at least' if self.faster else 'at most'} {bound:g}x: {'met' if met else 'MISSED'}"
                )
        return "| " + " | ".join([*cells, "", "", ""][:7]) + " |"


HEADING = "| Step | Time | Peak memory | Against | Its time | Ratio | Target |\n|---|--:|--:|---|--:|--:|---|"


def timed(work: Callable[[], object]) -> Timing:
    done = threading.Event()
    before = peak = _python_memory()

    def watch() -> None:
        nonlocal peak
        while not done.wait(_MEMORY_POLL_SECONDS):
            peak = max(peak, _python_memory())

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    try:
        work()
        return Timing(time.perf_counter() - start, (peak - before) / 1e6)
    finally:
        done.set()
        watcher.join()


def in_turn(*works: Callable[[], object], rounds: int = 5) -> list[Timing]:
    """The median of each. They take turns, so that a busy moment of the machine hits all alike."""
    timings = zip(*([timed(work) for work in works] for _ in range(rounds)), strict=True)
    return [sorted(runs, key=lambda run: run.seconds)[rounds // 2] for runs in timings]


def python(*arguments: object) -> None:
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)


def command(*arguments: object) -> None:
    python("-m", "wikiquality", *arguments)


def _python_memory() -> int:
    total, this = 0, psutil.Process()
    for process in (this, *this.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_info().rss if process.name() != "java" else 0
    return total
