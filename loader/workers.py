"""Running per-page work on this machine's cores or on a Dask cluster, through one interface."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import psutil

from wikiquality.core.errors import InputError, WorkspaceError
from wikiquality.core.processes import collect_rarely, is_alive
from wikiquality.core.settings import require_at_least

Result = TypeVar("Result")


class Workers:
    """Runs tasks and hands each result to its callback, in this process.

    Processes start only when a second task shows that there is enough work for them.
    """

    def __init__(
        self, jobs: int, start: Callable[[], Executor] | None = None, started: Executor | None = None
    ) -> None:
        self.jobs = jobs
        self._start = start
        self._executor = started
        self._held: tuple[Callable[[], Any], Callable[[Any], None]] | None = None
        self._running: dict[Future[Any], Callable[[Any], None]] = {}

    def submit(self, task: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """Waits while every worker has a task queued, which bounds memory."""
        if not self._executor and self._start and self._held:
            self._executor = self._start()
            self._running[self._executor.submit(self._held[0])] = self._held[1]
            self._held = None
        if self._executor:
            self._running[self._executor.submit(task)] = then
            self._collect(leave=2 * self.jobs)
        elif self._start:
            self._held = task, then
        else:
            then(task())

    def finish(self) -> None:
        """Wait for all that was submitted."""
        if self._held:
            (task, then), self._held = self._held, None
            then(task())
        self._collect(leave=0)

    def _collect(self, leave: int) -> None:
        while len(self._running) > leave:
            for future in wait(self._running, return_when=FIRST_COMPLETED).done:
                self._running.pop(future)(future.result())


@contextmanager
def open_workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`jobs` local processes, one a core by default, or the workers of a Dask scheduler."""
    import loky

    require_at_least("jobs", jobs, 1)
    with ExitStack() as stack:
        if scheduler:
            yield _cluster(scheduler, stack)
            return
        count = jobs or loky.cpu_count()

        def start() -> Executor:
            # Unlike multiprocessing, loky does not run the user's script again in each worker.
            pool = loky.ProcessPoolExecutor(
                count, initializer=_prepare_worker, initargs=(os.getpid(),), env=_ONE_THREAD
            )
            stack.callback(pool.shutdown, kill_workers=True)
            return pool  # type: ignore[no-any-return]

        try:
            yield Workers(count, start if count > 1 else None)
        except BrokenExecutor as error:
            raise WorkspaceError(
                "A worker process was killed, perhaps for lack of memory. Try fewer --jobs."
            ) from error


_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def _cluster(address: str, stack: ExitStack) -> Workers:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs Dask. Install wikiquality with its 'dask' extra.") from error
    try:
        client = stack.enter_context(Client(address, set_as_default=False, timeout=10))  # type: ignore[no-untyped-call]
        client.wait_for_workers(1, timeout=60)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler with a worker answers at {address}: {error}") from error
    return Workers(sum(client.nthreads().values()), started=client.get_executor(pure=False))


def _prepare_worker(parent_id: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed."""
    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        try:
            parent = psutil.Process(parent_id)
            while is_alive(parent):
                time.sleep(0.5)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
