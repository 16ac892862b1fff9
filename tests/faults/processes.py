"""Real `turnledger` processes, which wait at the end of their start-up and then meet a fault."""

import subprocess
import sys
from contextlib import contextmanager

# The imports come first, so that all that follows is work.
_PROGRAM = """
import os, resource, signal, sys
import encodings.utf_16, filelock
import commands.main, commands.ordering, commands.replaying, commands.running, commands.safekeeping
import ledger.resolve, ledger.rulesets.senmir, ledger.submit
{prelude}
print("ready", flush=True)
sys.stdin.readline()
try:
    commands.main.main()
except SystemExit as exit:
    sys.stdout.flush()
    os._exit(exit.code)
"""


@contextmanager
def ready(*arguments, prelude=""):
    """A command that begins its work at `go`."""
    command = [sys.executable, "-c", _PROGRAM.format(prelude=prelude), *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        try:
            assert process.stdout.readline() == b"ready\n", process.stdout.read().decode()
            yield process
        finally:
            process.kill()


def go(process):
    process.stdin.write(b"\n")


def ending(process):
    """Its exit status, and all that it printed."""
    printed = process.stdout.read().decode()
    assert "Traceback" not in printed, printed
    return process.wait(), printed


def run(*arguments, prelude=""):
    with ready(*arguments, prelude=prelude) as process:
        go(process)
        return ending(process)


def no_file_beyond(size, fatal=False):
    """A write past `size` fails or, if it is `fatal`, ends the process on the spot."""
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    no_core = "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
    return f"{limit}; {no_core}; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)" if fatal else limit
