"""Time tables side by side with one count for each row, and many questions of one problem.

    python benches/peers/tables.py [--binary target/release/polycover]

Needs the package `polycover` from a release build. Everything runs on one thread and is timed in
CPU seconds, best of three. The Genius Square's single counts are an even sample of its throws, and
each must agree with its row. It takes about a minute.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polycover

ROOT = Path(__file__).resolve().parents[2]
SAMPLE_STEP = 97
SUDOKUS = 10_000

# Arto Inkala's sudoku of 2012, and the easy one of Wikipedia's article.
HARD = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"
EASY = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"

Choice = tuple[int, int, int]


def children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def best_of_three(clock: Callable[[], float], work: Callable[[], Any]) -> tuple[float, Any]:
    def once() -> tuple[float, Any]:
        start = clock()
        result = work()
        return clock() - start, result

    return min((once() for _ in range(3)), key=lambda run: run[0])


def run(binary: str, *arguments: str) -> list[dict[str, Any]]:
    command = [binary, *arguments, "--threads", "1", "--json"]
    output = subprocess.run(command, check=True, capture_output=True, text=True, cwd=ROOT).stdout
    return [json.loads(line) for line in output.splitlines()]


def genius_square(binary: str) -> None:
    file = "examples/genius-square.toml"
    whole, rows = best_of_three(children, lambda: run(binary, "table", file, "--by", "cases")[:-1])
    sample = rows[::SAMPLE_STEP]
    closed = [",".join(row["case"].split()) for row in sample]
    some, counts = best_of_three(
        children, lambda: [run(binary, "count", file, "--close", cells)[0] for cells in closed]
    )
    if [one["count"] for one in counts] != [row["count"] for row in sample]:
        sys.exit("a row of the Genius Square differs from its own count")
    each = some * len(rows) / len(sample)
    print(f"Genius Square: table {whole:.2f} s, a count each {each:.0f} s: {each / whole:.0f}x")


def strip(binary: str) -> None:
    pieces = ["--pieces", "pentominoes", "--count", "any"]
    lengths = ["--board", "5xN", "--by", "length", "--to", "1000"]
    whole, rows = best_of_three(children, lambda: run(binary, "table", *lengths, *pieces))
    last, count = best_of_three(
        children, lambda: run(binary, "count", "--board", "5x1000", *pieces)
    )
    if rows[999]["count"] != count[0]["count"]:
        sys.exit("the last row of the strip differs from its own count")
    print(f"5x1 to 5x1000: table {whole:.2f} s, last count {last:.2f} s: {whole / last:.2f} of it")


def items(choice: Choice) -> list[tuple[str, int, int]]:
    row, column, digit = choice
    box = row // 3 * 3 + column // 3
    return [("at", row, column), ("row", row, digit), ("col", column, digit), ("box", box, digit)]


def shuffled(grid: str, chance: random.Random) -> list[Choice]:
    """The clues of a sudoku that is as hard as this one."""
    rows, columns = (
        [
            3 * band + line
            for band in chance.sample(range(3), 3)
            for line in chance.sample(range(3), 3)
        ]
        for _ in range(2)
    )
    digits = chance.sample(range(9), 9)
    clues = ((at, int(digit) - 1) for at, digit in enumerate(grid) if digit != "0")
    return [(rows[at // 9], columns[at % 9], digits[digit]) for at, digit in clues]


def sudokus(name: str, grid: str) -> None:
    """The searches are what the engine reports for itself, added up."""
    chance = random.Random(1)
    every = [(row, column, digit) for row in range(9) for column in range(9) for digit in range(9)]
    problem = polycover.Problem({choice: items(choice) for choice in every})
    all_clues = [shuffled(grid, chance) for _ in range(SUDOKUS)]

    def searches() -> float:
        stats, total = polycover.Stats(), 0.0
        for clues in all_clues:
            problem.solve(force=clues, threads=1, stats=stats)
            total += stats.seconds
        return total

    inner = min(searches() for _ in range(3))
    whole, found = best_of_three(
        time.process_time, lambda: [problem.solve(force=clues, threads=1) for clues in all_clues]
    )
    if not all(problem.verify(found[at], force=all_clues[at]) for at in range(0, SUDOKUS, 100)):
        sys.exit("a sudoku has a wrong solution")
    print(
        f"{name} sudokus: from Python {whole:.2f} s, searches {inner:.2f} s: {whole / inner:.2f}x"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default=str(ROOT / "target/release/polycover"))
    binary = str(Path(parser.parse_args().binary).resolve())
    genius_square(binary)
    strip(binary)
    sudokus("hard", HARD)
    sudokus("easy", EASY)


if __name__ == "__main__":
    main()
