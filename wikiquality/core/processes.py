"""Watching other processes."""

import psutil


def is_alive(process: psutil.Process | None) -> bool:
    """False also for a process that has ended but whose parent has not yet noticed."""
    try:
        return process is not None and process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
