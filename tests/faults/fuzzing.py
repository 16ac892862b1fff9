"""Seeded damage to text and JSON, and a command line that lets nothing escape."""

import os
import re
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from commands.cli.main import cli
from tests.support import traceback_named_in

resource = pytest.importorskip("resource", reason="limits on a process need POSIX")

FULL = os.environ.get("TURNLEDGER_FAULTS") == "full"
HANG_SECONDS = 10  # of CPU, for commands that take a tenth of a second
RUNAWAY_BYTES = 1 << 30

NUMBERS = [0, -1, 1, 2, 7, 1000, 10**6, 10**9, 10**12, -(10**12), 2**63, 10**40]
WORDS = [
    "",
    " ",
    "x",
    "gm",
    "public",
    "../../outside",
    "a/b",
    "..",
    "\0",
    "x" * 300,
    "\u202e\u0130",
]
WORDS += ["{0}{x}%s", "<script>'\"", "1/3", "-0.5", "9" * 190, "2027-13-45T99:00:00Z", "ZZZ999"]
ODDITIES = [None, True, False, [], {}, [[]], {"": {}}, 1.5]
SCRAPS = [*WORDS, *map(str, NUMBERS), "9" * 5000, "(" * 2000, "[" * 2000, "[quote]" * 500, "\n"]
SCRAPS += ["-" * 2000, "1e999", "nan", "inf", "1/0", "0x10", "\u0663", "\u00b2", "d", "!", "*", "="]
SCRAPS += ['"', "[]", "{}", "true", "1979-05-27", "secret ", "every turn ", "a " * 2000, "\ufeff"]


def rounds(quick):
    return range(quick * (20 if FULL else 1))


def mangled_text(random, text):
    """With a few of its words dropped, doubled, swapped or replaced."""
    tokens = re.findall(r"\w+|\W", text)
    numbers = [n for n, token in enumerate(tokens) if token.isdecimal()]
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        at = random.randrange(len(tokens))
        if numbers and random.random() < 0.4:
            tokens[random.choice(numbers)] = str(random.choice(NUMBERS))
        else:
            scrap = random.choice(SCRAPS)
            tokens[at] = random.choice(["", tokens[at] * 2, random.choice(tokens), scrap, scrap])
    return "".join(tokens)


def mangle(random, value, neighbours):
    """Change one thing inside a JSON object: mostly to another of its type, which will decode."""
    parent, key = value, random.choice(list(value))
    while (child := parent[key]) and isinstance(child, dict | list) and random.random() < 0.85:
        parent, key = (
            child,
            random.choice(list(child) if type(child) is dict else range(len(child))),
        )
    if random.random() < 0.12:
        del parent[key]
        return f"{key} is dropped"
    if random.random() < 0.1 or not isinstance(child, int | str | list | dict):
        parent[key] = random.choice([*ODDITIES, *NUMBERS, *WORDS])
    elif isinstance(child, bool):
        parent[key] = not child
    elif isinstance(child, int):
        parent[key] = random.choice([*NUMBERS, child + 1, child - 1])
    elif isinstance(child, str):
        parent[key] = random.choice(random.choice([WORDS, neighbours]))
    elif isinstance(child, list):
        parent[key] = random.choice([[], child * 2, child[::-1], [random.choice(neighbours)]])
    else:
        parent[key] = {
            random.choice(WORDS) if random.random() < 0.5 else k: v for k, v in child.items()
        }
    return f"{key} = {parent[key]!r:.80}"


class Hang(BaseException):
    pass


def _hang(*_):
    raise Hang


@contextmanager
def bounded():
    memory, statm = resource.getrlimit(resource.RLIMIT_AS), Path("/proc/self/statm")
    if statm.exists():
        in_use = int(statm.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + RUNAWAY_BYTES, memory[1]))
    handler = signal.signal(signal.SIGPROF, _hang)
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_AS, memory)


def survives(*arguments, stdin=None, case=""):
    """The exit status of a command. A traceback, a hang or runaway memory is raised."""
    try:
        with bounded():
            result = CliRunner().invoke(cli, arguments, input=stdin, catch_exceptions=False)
    except BaseException as error:
        error.add_note(f"turnledger {' '.join(arguments):.200}: {case}")
        raise
    crash = traceback_named_in(result.stderr)
    may_be_forged = "forged" in result.stderr and "MemoryError" not in crash
    assert not crash or may_be_forged, (arguments, case, crash)
    assert result.exit_code == 0 or result.output.strip(), (arguments, case)
    return result.exit_code
