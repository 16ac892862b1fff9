import re
import shlex
from pathlib import Path
from runpy import run_path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from hatchling.build import build_wheel
from msgspec.structs import fields

from commands.cli.main import cli
from ledger import authoring
from ledger.core.base.hashing import tagged_hash
from ledger.core.events.codec import TOPICS, from_json
from ledger.core.state.pledges import OpenPart, pledge
from ledger.store.seals import Commit, Seal, faults
from tests.docs import generate
from tests.support import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name):
    """Each fenced block, as its language, the file name after that, and its text."""
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


def run_as_written(name):
    ran = 0
    for language, file, text in blocks(name):
        if language != "console":
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
        for command, shown in re.findall(
            r"^\$ turnledger (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE
        ):
            result = CliRunner().invoke(cli, shlex.split(command), catch_exceptions=False)
            pattern = ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))
            assert re.fullmatch(pattern, result.output.rstrip("\n"), re.DOTALL), result.output
            assert (result.exit_code == 1) == shown.startswith("Error"), result.output
            assert result.exit_code != 2, result.output
            ran += 1
    assert ran == page(name).count("\n$ ")


@pytest.mark.parametrize("name", ["gm/tutorial.md", "gm/moving-in.md", "gm/disputes.md"])
def test_a_walk_through_runs_as_written(sh, name):
    run_as_written(name)


def test_the_page_on_own_rules_runs_as_written(sh, install):
    """Its package is built by its own pyproject.toml, and found through its entry point."""
    files = {file: text for _, file, text in blocks("gm/own-rules.md") if file}
    for file, text in files.items():
        Path(file).write_text(text, encoding="utf-8")
    assert "no ruleset 'orchards'" in sh.refused("init orchards")
    with ZipFile(Path("dist", build_wheel("dist"))) as wheel:
        wheel.extractall("installed")
    install(Path("installed"))
    run_as_written("gm/own-rules.md")
    run_path("test_orchards.py")["test_the_contract"]()


def test_the_api_page_lists_all_that_authors_may_import():
    section = (
        page("developers/python-api.md").partition("## Writing a ruleset")[2].partition("\n## ")[0]
    )
    assert sorted(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) == authoring.__all__


def test_the_api_example_runs(sh):
    [(_, _, program)] = blocks("developers/python-api.md")
    exec(program, {})
    assert sh.json("status -l skirmish.db")["turn"] == 2


@pytest.mark.parametrize(
    ("file", "text"), [pytest.param(*each, id=each[0]) for each in generate.pages()]
)
def test_the_reference_is_current(file, text):
    assert page(f"reference/{file}") == text, "run `make docs`"


def test_the_format_describes_every_field_of_every_topic():
    rows = dict(
        re.findall(r"^\| `([\w.-]+/\d+)` \|(.*)", page("developers/format.md"), re.MULTILINE)
    )
    assert rows.keys() == TOPICS.keys()
    described = {
        (topic, name) for topic, row in rows.items() for name in re.findall(r"`(\w+)`", row)
    }
    assert {(topic, f.name) for topic, kind in TOPICS.items() for f in fields(kind)} <= described


def test_the_hash_vectors():
    vectors = re.findall(
        r"^\| (`.*`) \| `([0-9a-f]{64})` \|", page("developers/format.md"), re.MULTILINE
    )
    assert len(vectors) == 4
    for items, expected in vectors:
        assert tagged_hash(*re.findall("`([^`]*)`", items)) == expected


def test_the_commit_vector():
    [text] = (text for language, _, text in blocks("developers/format.md") if language == "jsonl")
    *lines, last = text.encode().splitlines()
    seal = from_json(last, Seal)
    previous = Seal(seal.topic, 1, "", "", (), "f" * 64)
    whole, public = Commit(lines, seal), Commit(lines[:1], seal.shown_to("public"))
    assert list(faults(whole, whole.events, previous, "avalon")) == []
    assert list(faults(public, public.events, previous, "public")) == []
    assert list(faults(public, public.events, previous, "avalon")) != []
    received, filed = (event.fact for event in whole.events)
    assert pledge(OpenPart.of(filed.lines, fog=False).text, filed.salt) == received.pledge
