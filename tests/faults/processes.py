"""Real `turnledger` processes, forked with their modules loaded so that all they do is work."""

import os
import signal
import sys
from contextlib import closing, contextmanager
from importlib import import_module
from multiprocessing import get_context

from commands.cli.main import cli, main
from tests.faults.fuzzing import resource

for _name in cli.list_commands(None):
    cli.get_command(None, _name)
for _name in (
    "filelock",
    "ledger.rulesets.senmir",
    "ledger.history.verify",
    "projections.site.publishing.publish",
):
    import_module(_name)


class Command:
    def __init__(self, arguments, fault):
        context, (readable, writable) = get_context("fork"), os.pipe()
        self._begun = context.Semaphore(0)
        self._process = context.Process(target=self._work, args=(arguments, fault, writable))
        self._process.start()
        os.close(writable)
        self._output = os.fdopen(readable, encoding="utf-8")

    def _work(self, arguments, fault, output):
        sys.stdout = sys.stderr = os.fdopen(output, "w", buffering=1, encoding="utf-8")
        sys.argv = ["turnledger", *map(str, arguments)]
        self._begun.acquire()
        fault()
        main()

    def go(self):
        self._begun.release()

    def kill(self):
        self._process.kill()

    @property
    def running(self):
        return self._process.is_alive()

    def ending(self):
        """Its exit status, and all that it printed."""
        printed = self._output.read()
        self._process.join()
        assert "traceback" not in printed.lower(), printed
        return self._process.exitcode, printed

    def close(self):
        self.kill()
        self._process.join()
        self._output.close()


@contextmanager
def ready(*arguments, fault=lambda: None):
    """A command that begins its work at `go`."""
    with closing(Command(arguments, fault)) as command:
        yield command


def run(*arguments, **fault):
    with ready(*arguments, **fault) as command:
        command.go()
        return command.ending()


def no_file_beyond(size, fatal=False):
    """A write past `size` fails or, if it is `fatal`, ends the process on the spot."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)

    return limit
