"""What a command imports, since that is most of what it costs."""

import subprocess
import sys
from fnmatch import fnmatch

import pytest

from ledger.rulesets import built_in

RULES = ("ledger.rulesets*", "ledger.core.judging*", "ledger.core.rulebook.clerk")
SELDOM_NEEDED = (
    *("ledger.rulesets.*.bot*", "ledger.rulesets.*.gm.assumptions", "ledger.rulesets.*calculators"),
    *("ledger.core.documents*", "ledger.core.reading.setups", "projections.markup.terminal"),
    *("tomllib", "csv", "html", "difflib", "zoneinfo", "shutil"),
)
# A new process, whose last line names all that it has imported.
_PROGRAM = (
    "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    "from commands.__main__ import main; main()"
)


def imported(line, *patterns):
    printed = subprocess.check_output([sys.executable, "-c", _PROGRAM, *line.split()], text=True)
    modules = printed.splitlines()[-1].split()
    assert "commands.cli.main" in modules
    return [name for name in modules if any(fnmatch(name, pattern) for pattern in patterns)]


def test_the_version_opens_no_store(sh):
    assert imported("--version", "eventsourcing", "sqlite3", *RULES, *SELDOM_NEEDED) == []


@pytest.mark.parametrize("line", ["status", "roll d6 --for x"])
def test_a_command_that_judges_nothing_imports_no_rules(ford, line):
    assert imported(line, *RULES, *SELDOM_NEEDED) == []


@pytest.mark.parametrize("line", ["rule note hi", "order brim pass", "report", "resolve"])
def test_an_everyday_command_imports_nothing_that_is_seldom_needed(ford, line):
    assert imported(line, *SELDOM_NEEDED) == []


@pytest.mark.parametrize("rules", built_in())
def test_a_sheet_imports_its_ruleset_and_nothing_that_is_seldom_needed(sh, rules):
    sh(f"init {rules}")
    sh("new campaign.toml")
    kingdom = sh.json("status")["kingdoms"][0]["id"]
    package = f"ledger.rulesets.{rules}"
    assert imported(f"show {kingdom}", package, *SELDOM_NEEDED) == [package]
