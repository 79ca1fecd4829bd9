"""The `polycover` command, which is the same program that Cargo builds."""

import signal
import sys

from . import _native


def main() -> int:
    # The command answers Ctrl-C itself, and Python would follow that with a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(sys.argv)
