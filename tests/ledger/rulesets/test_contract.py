"""Every ruleset keeps the contract, and the check of it can fail."""

import subprocess
import sys
from pathlib import Path

import pytest

from ledger.rulesets import names
from ledger.testing import check_rules
from tests.docs.test_docs import blocks
from tests.support import ROOT

[ORCHARDS] = (text for _, file, text in blocks("gm/own-rules.md") if file == "orchards.py")


@pytest.mark.parametrize(
    "rules", [*names(), "senmir freeform yak", "freeform yak", "fko freeform", "erf freeform"]
)
def test_the_contract(rules):
    check_rules(*rules.split(), turns=3)


@pytest.fixture
def offer(sh, install):
    """Installs a package that offers a ruleset."""

    def add(source=ORCHARDS, name="orchards", package="orchards"):
        info = Path(package, f"{package}-1.0.dist-info")
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[turnledger.rulesets]\n{name} = {package}:RULESET")
        Path(package, f"{package}.py").write_text(source, encoding="utf-8")
        install(Path(package))

    return add


HOLDING = """
from ledger.authoring import Holding
class Scare(Holding, frozen=True):
    kind, id = "orchards.scarecrow/1", "scarecrow"
def harvest(clerk):
    for kingdom in clerk.realms:
        clerk.put(kingdom, Scare(), HARVEST)
def unused(clerk):
"""


@pytest.mark.parametrize(
    ("sound", "flawed", "complaint"),
    [
        ("[kingdoms.Avalon]", "[kingdoms.Avalon]\\nsoil = 1", "the template founds a campaign"),
        ('"plant 2 trees"', '"plant 2 bushes"', "the example `plant 2 bushes` reads"),
        ('"plant <count> tree(s)"', '"Sow! <count>", "plant <count> tree(s)"', "the example"),
        ('f"plant {rng', 'f"prune {rng', "avalon's bot writes orders that read"),
        ('term("hedges", roll.total)', 'term("hedges", next(TICKS))', "judging again"),
        (
            "rules=RULES",
            'rules=Rulebook("orchards")',
            "orchards.harvest.* is cited but not declared",
        ),
        ("[APPLES, TREES]", "[APPLES]", "the track trees is not declared"),
        ("date=", 'invariants=lambda scope: ["blight"], date=', "the invariants hold: blight"),
        ("\ndef harvest(clerk):\n", HOLDING, "no holding of the kind 'orchards.scarecrow/1'"),
    ],
)
def test_a_flawed_ruleset_fails_the_check(offer, sound, flawed, complaint):
    assert sound in ORCHARDS
    offer("TICKS = iter(range(999))\n" + ORCHARDS.replace(sound, flawed))
    with pytest.raises(AssertionError, match=complaint):
        check_rules("orchards", turns=2)


def test_a_phase_that_needs_another_kingdoms_sheet_fails_the_check(offer):
    peek = "def peek(clerk):\n    [k.tracks['apples'] for k in clerk.game.kingdoms]\n"
    offer(peek + ORCHARDS.replace("[harvest, plant]", "[harvest, peek, plant]"))
    with pytest.raises(KeyError) as raised:
        check_rules("orchards", turns=1)
    assert "a trial turn runs on avalon's events" in raised.value.__notes__[0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_thing", "ModuleNotFoundError: No module named 'no_such_thing'"),
        ("", "has no attribute 'RULESET'"),
        ("RULESET = 3", "orchards:RULESET is not a Ruleset"),
        (ORCHARDS.replace('id="orchards"', 'id="groves"'), "its id is 'groves'"),
    ],
    ids=["import", "missing", "type", "id"],
)
def test_a_broken_package_is_named_and_harms_no_other(sh, offer, source, cause):
    offer(source)
    error = sh.refused("init orchards")
    assert "the ruleset orchards from orchards 1.0 is broken" in error
    assert cause in error
    assert "orchards" in names()
    sh("init senmir")


def test_two_packages_cannot_share_a_name(sh, offer):
    offer()
    offer(package="groves")
    assert "groves 1.0 and orchards 1.0 each have a ruleset" in sh.refused("init orchards")


def test_a_package_cannot_replace_a_built_in_ruleset(sh, offer):
    offer("raise SystemExit", name="senmir")
    sh("init senmir")


def test_a_built_in_ruleset_is_found_without_looking_at_other_packages():
    program = "import sys, ledger.rulesets as r; r.ruleset('yak'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert "importlib.metadata" not in loaded.split()
