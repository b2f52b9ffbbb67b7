"""Tuning this process, and watching others."""

import gc

import psutil


def collect_rarely() -> None:
    """For processes of our own. At its usual pace, the garbage collector slows every import."""
    gc.set_threshold(200_000)


def is_alive(process: psutil.Process | None) -> bool:
    """False also for a process that has ended but whose parent has not yet noticed."""
    try:
        return process is not None and process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
