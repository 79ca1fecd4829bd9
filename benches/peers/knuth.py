"""Count Knuth's benchmark files side by side with his programs, and with another build.

    python benches/peers/knuth.py FOLDER --peers ~/peers [--other ./polycover-old] [--only TEXT ...]

FOLDER holds `xcc/` and `mcc/`. Each solver runs once, on one thread, and is timed by the clock from
when it has read the file. A program of his is cut off once it has taken LEAD times as long as we
did, or longer than another of his. It exits with 1 if two counts differ.
"""

import argparse
import json
import math
import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

ROOT = Path(__file__).resolve().parents[2]
LEAD = 2.5

# Starting a process and ending it must not count as a cut-off.
SHORTEST_LIMIT = 0.05

PROGRAMS = {
    "xcc": ["ssxcc-frb", "xccdc-frb", "xccdc", "xccdc-wtd", "ssxcc-wtd", "ssxcc", "dlx2"],
    "mcc": ["ssmcc-frb", "ssmcc-wtd", "ssmcc", "dlx3"],
}


@dataclass(frozen=True)
class Result:
    """A run that was cut off has no count."""

    solver: str
    seconds: float
    count: int | None

    def __str__(self) -> str:
        if self.count is None:
            return f">{self.seconds:.3g} s"
        return f"{self.seconds:.3g} s, {self.solver}"


def polycover(binary: str, file: Path, limit: float) -> Result:
    command = [binary, "count", str(file), "--threads", "1", "--timeout", str(limit), "--json"]
    summary = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    count = int(summary["count"]) if "count" in summary else None
    return Result(summary.get("method") or summary["strategy"], summary["seconds"], count)


def program(path: Path, file: Path, limit: float) -> Result:
    with (
        file.open("rb") as problem,
        subprocess.Popen([path], stdin=problem, stderr=subprocess.PIPE, bufsize=0) as process,
    ):
        if not any(b"successfully read" in line for line in process.stderr or []):
            sys.exit(f"{path} could not read {file}")
        start = perf_counter()
        try:
            _, words = process.communicate(timeout=limit)
        except subprocess.TimeoutExpired:
            process.kill()
            return Result(path.name, limit, None)
        seconds = perf_counter() - start
    found = re.search(rb"Altogether (\d+) solution", words)
    if not found:
        sys.exit(f"{path} gave no count for {file}: {words[-200:]!r}")
    return Result(path.name, seconds, int(found[1]))


def knuth(peers: Path, file: Path, limit: float) -> Result:
    """The fastest. A file that ends in `-sharp` or `-nonsharp` is also given to that DLX3."""
    rule = file.suffix.removeprefix(".dlx")
    best = Result("", limit, None)
    for name in [f"dlx3{rule}"] * bool(rule) + PROGRAMS[file.parent.name]:
        result = program(peers / name, file, max(best.seconds, SHORTEST_LIMIT))
        if result.count is not None and (best.count is None or result.seconds < best.seconds):
            best = result
    return best


def ratio(theirs: Result, ours: Result) -> str:
    if theirs.count is None and ours.count is None:
        return ""
    bound = ">" if theirs.count is None else "<" if ours.count is None else ""
    return f"{bound}{theirs.seconds / ours.seconds:.3g}x"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peers", type=Path, required=True)
    parser.add_argument("--binary", default=str(ROOT / "target/release/polycover"))
    parser.add_argument("--other", help="another build of polycover")
    parser.add_argument("--only", nargs="*", default=[""], help="beginnings, such as xcc/A")
    parser.add_argument("--timeout", type=float, default=60, help="for either build")
    parser.add_argument("--peer-timeout", type=float, default=120)
    args = parser.parse_args()

    gains = []
    for file in sorted(args.folder.glob("?cc/*.dlx*")):
        name = file.relative_to(args.folder).as_posix()
        if not name.startswith(tuple(args.only)):
            continue
        ours = polycover(args.binary, file, args.timeout)
        limit = min(max(LEAD * ours.seconds, SHORTEST_LIMIT), args.peer_timeout)
        rivals = [knuth(args.peers, file, limit)]
        if args.other:
            rivals.append(polycover(args.other, file, args.timeout))
            if rivals[1].seconds > 1 and ratio(rivals[1], ours):
                gains.append(rivals[1].seconds / ours.seconds)
        cells = [f"{rival} | {ratio(rival, ours)}" for rival in rivals]
        print("|", " | ".join([name, str(ours), *cells]), "|", flush=True)
        if len({result.count for result in [ours, *rivals]} - {None}) > 1:
            sys.exit(f"the counts of {name} differ: {[ours, *rivals]!r}")
    if gains:
        mean = math.exp(statistics.fmean(map(math.log, gains)))
        print(f"{mean:.2f}x the other build, on {len(gains)} files that take it over a second")


if __name__ == "__main__":
    main()
