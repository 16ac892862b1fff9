"""The pytest side: a seed for each test, and for each fixture that several tests share."""

import os
import secrets
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import held_still
import pytest

STARTUP = str(Path(held_still.__file__).parent)


def pytest_configure():
    held_still.stop_the_clock()
    # Too late for this process, but in time for xdist's workers and all that a test starts.
    os.environ.setdefault("PYTHONHASHSEED", "0")
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [STARTUP, os.getenv("PYTHONPATH")]))
    os.environ["TZ"] = "UTC"
    if hasattr(time, "tzset"):
        time.tzset()
    sys.addaudithook(_refuse_a_process_with_fresh_dice)


@contextmanager
def seeded(name):
    seed = f"{os.getenv('TEST_CHANCE', '')}/{name}"
    with pytest.MonkeyPatch.context() as patch, TemporaryDirectory() as processes:
        patch.setattr(secrets, "_sysrand", held_still.SeededBytes(seed))
        patch.setenv(held_still.SEED, seed)
        patch.setenv(held_still.PROCESSES, processes)
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with seeded(item.nodeid):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef):
    """What is shared must not depend on which test happened to ask for it first."""
    if fixturedef.scope == "function":
        return (yield)
    with seeded(fixturedef.argname):
        return (yield)


def _refuse_a_process_with_fresh_dice(event, arguments):
    if event != "subprocess.Popen" or held_still.SEED not in os.environ:
        return
    program, command, _, environment = arguments
    if environment is None or sys.executable not in (program, command[0]):
        return
    if held_still.SEED not in environment or STARTUP not in environment.get("PYTHONPATH", ""):
        raise RuntimeError("this Python would have fresh dice: add to os.environ and PYTHONPATH")
