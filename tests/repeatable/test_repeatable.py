import os
import re
import subprocess
import sys
from multiprocessing import get_all_start_methods, get_context
from pathlib import Path

import held_still
import pytest

from ledger.access.draft import random_id
from tests.repeatable.plugin import seeded
from tests.support import FORD, ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for package in ("ledger", "projections", "commands")
    for path in (ROOT / package).rglob("*.py")
}


def modules_with(pattern):
    return {name for name, source in SOURCES.items() if re.search(pattern, source)}


def in_a_new_python(*arguments, **environment):
    return subprocess.check_output([sys.executable, *arguments], env=os.environ | environment)


def test_the_product_has_no_clock_and_no_chance_but_those_that_are_held_still():
    assert modules_with(r"datetime\.(now|fromtimestamp)\(") <= set(held_still.READ_THE_CLOCK)
    other_clocks = r"\btime\.(time|time_ns|gmtime|localtime)\(|date(time)?\.(today|utcnow)\("
    other_chance = r"urandom|uuid[147]|SystemRandom|\bRandom\(\)|\nimport random"
    other_chance += r"|from random import (?!Random\n)|from secrets import .*(choice|randbits)"
    assert modules_with(f"{other_clocks}|{other_chance}") == set()


def test_an_unseeded_campaign_is_the_same_to_the_byte_in_each_run_and_not_in_each_test(sh):
    def played(test, ledger):
        with seeded(test):
            sh("new - -l", ledger, stdin=FORD)
            sh("order avalon claim D2 -l", ledger)
            in_a_new_python("-m", "commands", "resolve", "-l", ledger)
        return sh("export - --as gm -l", ledger)

    first = played("one", "a.db")
    assert first == played("one", "b.db") != played("another", "c.db")
    assert set(re.findall(r'"at":"(\d{4}-.*?)"', first)) == {"2024-06-05T12:00:00Z"}


def _write_an_id(file):
    Path(file).write_text(random_id(()))


@pytest.mark.skipif("fork" not in get_all_start_methods(), reason="needs fork")
def test_each_process_draws_ids_of_its_own(sh):
    def ids():
        with seeded("a test"):
            for file in "ab":
                child = get_context("fork").Process(target=_write_an_id, args=(file,))
                child.start()
                child.join()
            program = "from ledger.access.draft import random_id; print(random_id(()), end='')"
            started = [in_a_new_python("-c", program).decode() for _ in range(2)]
            return [Path("a").read_text(), Path("b").read_text(), *started, random_id(())]

    first = ids()
    assert len(set(first)) == 5
    assert first == ids()


def test_a_python_cannot_be_started_with_fresh_dice_by_mistake():
    with pytest.raises(RuntimeError, match="fresh dice"):
        in_a_new_python("-c", "pass", PYTHONPATH="elsewhere")


def test_the_order_of_sets_changes_no_record(sh):
    """The other tests all run with one order."""
    exports = []
    for order in ("1", "2"):
        with seeded("a test"):
            in_a_new_python("-m", "commands", "demo", "--into", order, PYTHONHASHSEED=order)
        exports.append(sh("export - --as gm -l", f"{order}/campaign.db"))
    assert exports[0] == exports[1]
