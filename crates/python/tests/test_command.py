"""The `polycover` command that the wheel installs."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(sys.executable).with_name("polycover")


def run(arguments: str, stdin: str = "", folder: Path | None = None) -> tuple[int, str]:
    command = [str(PROGRAM), *arguments.split()]
    done = subprocess.run(command, input=stdin, cwd=folder, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout


def test_it_counts_the_published_tilings() -> None:
    assert run("count --board 6x10 --pieces pentominoes") == (0, "9356\n")


def test_it_reads_standard_input_and_keeps_its_exit_statuses() -> None:
    assert run("solve -", "a b\nb a\n") == (0, "1: b a\n")
    assert run("solve -", "a b\na\n") == (1, "")
    assert run("solve --no-such-flag") == (2, "")
    assert "Usage: polycover <COMMAND>" in run("--help")[1]


def test_bench_starts_further_copies_of_it_rather_than_python(tmp_path: Path) -> None:
    (tmp_path / "two.dlx").write_text("a\na\na\n")
    status, table = run("bench two.dlx --strategies links,bits", folder=tmp_path)
    assert (status, "links" in table, "bits" in table) == (0, True, True), table


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_it_without_a_traceback() -> None:
    endless = "solve --all --board 20x20 --pieces dominoes --count any"
    pipe = subprocess.PIPE
    with subprocess.Popen([PROGRAM, *endless.split()], stdout=pipe, stderr=pipe) as child:
        assert child.stdout is not None
        assert child.stdout.readline()
        child.send_signal(signal.SIGINT)
        _, errors = child.communicate(timeout=60)
    assert (child.returncode, b"Traceback" in errors) == (3, False)
