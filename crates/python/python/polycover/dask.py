"""Counting on a Dask cluster. It needs the extra `polycover[dask]`, on the workers too.

The count is split into the job files of `polycover split`, and each result is written beside its
job as it arrives. The total is read back from those files, so it does not matter how often or in
what order Dask runs a task, and a driver that is started again carries on.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any

try:
    import distributed
except ImportError as error:
    raise ImportError("counting on a cluster needs Dask: install polycover[dask]") from error

from . import _native
from ._problem import Problem
from ._puzzle import Puzzle
from ._search import settings
from ._searchable import Distinct, distinct_name

__all__ = ["count", "local_cluster"]

_LOOPBACK = "127.0.0.1"
_QUEUED_PER_THREAD = 4
_LEAST_QUEUED = 32


def local_cluster(workers: int | None = None, dashboard_port: int = 0) -> distributed.LocalCluster:
    """One worker process for each core, or `workers` of them, listening on loopback only.

    Dask's own default opens its dashboard to every interface. Port 0 is any free port.
    """
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=_LOOPBACK,
        dashboard_address=f"{_LOOPBACK}:{dashboard_port}",
        worker_dashboard_address=f"{_LOOPBACK}:0",
    )


def _work(job: bytes, strategy: str, memory: int | None) -> str:
    worker = distributed.get_worker()
    if memory is None and worker.memory_manager.memory_limit:
        # Dask kills a worker that nears its limit, and each of its threads runs a job.
        memory = worker.memory_manager.memory_limit // (2 * worker.state.nthreads)
    return _native.work(job, settings({"strategy": strategy, "threads": 1, "memory": memory}))


def count(
    problem: Puzzle | Problem,
    client: distributed.Client,
    folder: str | PathLike[str],
    *,
    jobs: int = 1000,
    distinct: Distinct = False,
    force: Iterable[Any] = (),
    forbid: Iterable[Any] = (),
    strategy: str = "auto",
    memory: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> int:
    """The exact number of solutions, counted by the client's workers.

    Args:
        problem: What to count.
        client: Any Dask client. Workers need no access to `folder`.
        folder: Where jobs and results are kept. The same call on the same folder resumes.
        jobs: How many jobs to make, when the folder has none yet.
        distinct: As for `Puzzle.count`.
        force: As for `Problem.count`.
        forbid: As for `Problem.count`.
        strategy: As for `Puzzle.count`.
        memory: Bytes for each job's tables. The default is half of a worker thread's share.
        progress: Called with the number of jobs left, at the start and after each result.

    Raises:
        InputError: The folder holds another count, or files that are damaged.
    """
    folder = Path(folder)
    model, search = problem._ask({"strategy": strategy, "force": force, "forbid": forbid})
    waiting = deque(_native.prepare(model, search, distinct_name(distinct), jobs, folder))
    running: dict[distributed.Future[Any], Path] = {}
    report = progress or (lambda _: None)
    report(len(waiting))
    try:
        while waiting or running:
            # Each job holds the whole problem, so only a few are sent ahead.
            room = max(_LEAST_QUEUED, _QUEUED_PER_THREAD * sum(client.nthreads().values()))
            while waiting and len(running) < room:
                job = waiting.popleft()
                running[client.submit(_work, job.read_bytes(), strategy, memory, pure=False)] = job
            for future in distributed.wait(list(running), return_when="FIRST_COMPLETED").done:
                _native.store(running[future].with_suffix(".result"), future.result())
                del running[future]
                report(len(waiting) + len(running))
    finally:
        for future in running:
            future.release()
    return _native.merge(folder)
