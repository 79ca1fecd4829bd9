"""The `polycover-dask` command."""

from __future__ import annotations

import argparse
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from decimal import Decimal

from . import InputError, Problem, Puzzle, load, loads

_EXAMPLES = """\
examples:
  polycover-dask --board 3x4x5 --pieces pentominoes --distinct -o run
  polycover-dask examples/bedlam.toml -o bedlam --scheduler tcp://head-node:8786

The same command resumes. Exit status: 0 answered, 2 bad input, 3 stopped early."""


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="polycover-dask",
        description="Count the solutions exactly, on a Dask cluster.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="any file that `polycover count` reads")
    add("-o", "--output", required=True, metavar="DIR", help="the folder for jobs and results")
    add("--board", help="in place of FILE: a size such as 6x10")
    add("--pieces", metavar="SETS", help="the pieces for --board, separated by commas")
    add("--count", help="copies of each piece: 3, 0..2 or any")
    add("--moves", choices=["fixed", "rotate", "reflect"], help="what the pieces may do")
    add("--close", action="append", default=[], metavar="LABELS", help="cells to take off")
    add("--problem", type=_positive, metavar="N", help="which problem of a BurrTools file")
    add("--distinct", action="store_const", const="all", help="up to the board's symmetries")
    add("--distinct=rotation", dest="distinct", action="store_const", const="rotation")
    add("--strategy", default="auto", metavar="NAME", help="how to search")
    add("--jobs", type=_positive, default=1000, metavar="N", help="jobs to make (default: 1000)")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--scheduler", metavar="ADDRESS", help="a running cluster; without it one is started")
    where("--workers", type=_positive, metavar="N", help="processes to start (default: the cores)")
    return parser


def _problem(args: argparse.Namespace) -> Puzzle | Problem:
    problem: Puzzle | Problem
    if args.file and not (args.board or args.pieces or args.count or args.moves):
        with warnings.catch_warnings(record=True) as remarks:
            if args.file == "-":
                problem = loads(sys.stdin.buffer.read(), problem=args.problem)
            else:
                problem = load(args.file, problem=args.problem)
        for remark in remarks:
            print(f"warning: {remark.message}", file=sys.stderr)
    elif args.board and args.pieces and not args.file:
        board = args.board.replace("/", "\n")
        problem = Puzzle(board, args.pieces, count=args.count, moves=args.moves)
    else:
        raise InputError("give either a FILE, or --board and --pieces")
    if not args.close:
        return problem
    if not isinstance(problem, Puzzle):
        raise InputError("only a puzzle has cells to close")
    return problem.close(*",".join(args.close).split(","))


def _show_progress(left: int) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{left} jobs left" if left else "\r\x1b[K", end="", file=sys.stderr)


def _count(args: argparse.Namespace) -> int:
    problem = _problem(args)
    from . import dask  # noqa: I001 - it is the import that says how to get Dask
    from distributed import Client, KilledWorker

    with ExitStack() as stack:
        cluster = args.scheduler or stack.enter_context(dask.local_cluster(args.workers))
        client = stack.enter_context(Client(cluster))
        try:
            return dask.count(
                problem,
                client,
                args.output,
                jobs=args.jobs,
                distinct=args.distinct or False,
                strategy=args.strategy,
                progress=_show_progress,
            )
        except KilledWorker as error:
            raise InterruptedError(f"workers keep dying on one job: {error}") from error


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # By way of Decimal, because `str` refuses an integer of over 4,300 digits.
        print(f"{Decimal(_count(args)):f}")
    except (KeyboardInterrupt, InterruptedError) as error:
        print(f"stopped: {str(error) or 'interrupted'}; the same command resumes", file=sys.stderr)
        return 3
    except (InputError, ImportError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0
