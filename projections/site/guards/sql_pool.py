"""The processes that run visitors' SQL. Each starts when first needed, and ends with this one."""

import asyncio
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen

from projections.site.guards import sql_worker
from projections.site.guards.sql_worker import Query, Reply


class _Worker(threading.local):
    """A process for each thread."""

    _process: Popen[bytes] | None = None

    def ask(self, query: Query) -> Reply:
        if self._process is None or self._process.poll() is not None:
            command = [sys.executable, "-S", "-P", sql_worker.__file__]
            self._process = Popen(command, stdin=PIPE, stdout=PIPE)
        process = self._process
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(query, process.stdin)
            process.stdin.flush()
            reply: Reply = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(OSError), process:  # closes its pipes, and waits for it
                process.kill()
            return "time"  # it ends itself when a query cannot be interrupted
        return reply


_WORKER = _Worker()
_THREADS = ThreadPoolExecutor(2, "sql")


async def ask(query: Query) -> Reply:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, _WORKER.ask, query)
