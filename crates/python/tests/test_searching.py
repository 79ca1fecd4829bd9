"""How a search shares the interpreter."""

import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from itertools import islice

import pytest

from polycover import Puzzle, Stats, Stopped

ENDLESS = Puzzle("20x20", "dominoes", count="any")


def falls_idle() -> bool:
    for _ in range(100):
        start = time.process_time()
        time.sleep(0.1)
        if time.process_time() - start < 0.005:
            return True
    return False


def test_the_iterator_searches_only_while_it_is_read() -> None:
    tilings = ENDLESS.solutions(strategy="links")
    assert len(set(islice(tilings, 100))) == 100
    assert falls_idle()
    assert next(tilings)
    del tilings
    assert falls_idle()


def test_a_timeout_is_never_taken_for_an_answer() -> None:
    with pytest.raises(Stopped, match="time limit"):
        ENDLESS.count(strategy="links", timeout=0.05)
    with pytest.raises(TimeoutError):
        deque(ENDLESS.solutions(timeout=0.05), maxlen=0)


JOBS = ["solve", "solutions", "count", "sample", "best", "estimate", "usage", "explain"]


@pytest.mark.parametrize("job", JOBS)
def test_a_timeout_holds_while_the_placements_are_listed(job: str) -> None:
    stats = Stats()
    with pytest.raises(Stopped, match="time limit"):
        list(getattr(Puzzle("400x400", "pentominoes", count="any"), job)(timeout=0.02, stats=stats))
    assert (stats.method, stats.nodes, stats.seconds >= 0.02) == (None, 0, True)
    assert falls_idle()


@pytest.mark.parametrize("job", ["solve", "solutions", "count"])
def test_work_repeats_on_one_thread_and_is_traced(job: str) -> None:
    def ask() -> tuple[Stats, list[str]]:
        stats, lines = Stats(), list[str]()
        search = getattr(Puzzle("3x20", "pentominoes"), job)
        found = search(threads=1, stats=stats, trace=lines.append)
        deque(found if job == "solutions" else ())
        return stats, lines

    (first, lines), (second, _) = ask(), ask()
    assert (first.ticks, first.nodes, first.method) == (second.ticks, second.nodes, second.method)
    assert min(first.ticks, first.nodes) > 0
    assert first.method is not None
    assert any(first.method in line for line in lines)


def test_a_trace_may_print_or_end_the_search(capsys: pytest.CaptureFixture[str]) -> None:
    def refuse(line: str) -> None:
        raise LookupError(line)

    assert Puzzle("3x20", "pentominoes").count(trace=True) == 8
    assert capsys.readouterr().err
    with pytest.raises(LookupError):
        Puzzle("40x40", "tetrominoes", count="any").count(trace=refuse, timeout=60)
    assert falls_idle()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "search",
    [
        lambda: ENDLESS.count(strategy="links", timeout=60),
        lambda: deque(ENDLESS.solutions(timeout=60), maxlen=0),
        lambda: Puzzle("400x400", "pentominoes", count="any").count(distinct=True, timeout=60),
    ],
)
def test_ctrl_c_from_another_thread_ends_the_search(search: Callable[[], object]) -> None:
    # The timer is Python code, so it runs only if the search lets go of the GIL.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        search()
    signal.signal(signal.SIGINT, previous)
    assert time.monotonic() - start < 30
    assert falls_idle()
