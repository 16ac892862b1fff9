"""What a GM is told of an edit that the rules could not go on with, at each way in."""

from unittest.mock import patch

import pytest
from msgspec import structs

from ledger.core.base.errors import Refused
from ledger.core.judging.common import COMMON
from ledger.core.judging.improvising.vetting import vet
from ledger.core.rulebook.mix import Mix
from ledger.core.rulebook.scope import Scope
from tests.faults.furnished import fork, furnished

FIELD = """
name = "The Field"
rules = ["fko"]
map.rows = [
    "pppppppppppp", "pppppppppppp", "pppppppppppp",
    "pppppppppppp", "pppppppppppp", "pppppppppppp",
]

[kingdoms.Avalon]
race = "human"
traits = ["agricultural", "expansionistic"]
capital = { name = "Camelot", at = "C3" }
designs = { Spears = "melee 0" }
armies = [{ name = "Van", units = ["300 Spears"] }]
stock = { wealth = 500 }

[kingdoms.Brim]
race = "dwarf"
traits = ["industrial", "focus gold"]
capital = { name = "Highgate", at = "I3" }
"""
QUESTION = "t1-avalon-attempt-find-a-guide"
TYPO = 'set army-van of Avalon to at = "C30"'
OFF_THE_MAP = "army-van of Avalon: at: C30 is off the map, which runs from A1 to L6"
KAY = 'create fko.cohort for Avalon with name = "Kay", level = 1'
LED_BY_KAY = 'set army-van of Avalon to general = "Kay"'


@pytest.fixture
def field(sh):
    sh.found(FIELD)
    return sh


@pytest.fixture
def asked(field):
    field.post("avalon", "transfer 100 Spears from Van to Rear\nattempt find a guide")
    field.post("brim", "pass")
    field("resolve", status=3)
    return field


def answering(*effects):
    return f"rule answer {QUESTION} Found --why luck", *(f"--do={each}" for each in effects)


def armies(sh):
    held = sh.json("show avalon")["holdings"]
    return {each["id"]: each["fields"] for each in held if each["kind"] == "fko.army/1"}


@pytest.mark.parametrize(
    ("decree", "fault"),
    [
        (TYPO, OFF_THE_MAP),
        (f"each turn {TYPO}", OFF_THE_MAP),
        (f"test Avalon d6 against 1 then tell Avalon Fine. else {TYPO}", OFF_THE_MAP),
        ('set army-van of Avalon to at = "c4"', "army-van of Avalon: at: write 'c4' as C4"),
        (
            "set army-van of Avalon to morale = 900",
            "army-van of Avalon: morale: it must be at most 100, and 900 is not",
        ),
        (
            'set people of Brim to race = "dwarv"',
            "people of Brim: race: there is no race 'dwarv': did you mean dwarf?",
        ),
        (
            'create fko.errand for Avalon with army = "Vann"',
            "errand-vann of Avalon: army: there is no army 'Vann': did you mean Van?",
        ),
        (
            'create fko.riot for world with at = "C3"',
            "riot-c3 of the world: only a kingdom can hold this",
        ),
        (
            "remove map from world",
            "fko.map of the world: the rules need one, so change it with `set`",
        ),
        (
            'each turn set army-rear of Avalon to at = "C30"',
            "army-rear of Avalon: at: C30 is off the map, which runs from A1 to L6",
        ),
    ],
)
def test_a_refusal_names_the_holding_the_field_and_the_cause(field, decree, fault):
    said = field.refused("rule", decree, "--why", "a slip")
    assert said == f"Error: That cannot be, for it would leave:\n  {fault}\n"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('charisma = "high"', "charisma: it takes a whole number"),
        ('calling = "mage"', "calling: it takes either, magical or martial, not 'mage'"),
        ("colour = 3", "there is no field `colour`"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_in_plain_words(field, fields, cause):
    said = field.refused("rule", f"set king of Avalon to {fields}", "--why", "a slip")
    assert said.startswith(f"Error: That cannot be: {cause}. Its fields are name, race, levels")


def test_what_another_holding_needs_cannot_be_removed(field):
    for decree in (KAY, LED_BY_KAY):
        field("rule", decree, "--why", "promoted")
    said = field.refused("rule", "remove cohort-kay from Avalon", "--why", "gone")
    assert "army-van of Avalon: general: there is no cohort 'Kay'" in said


def test_the_effects_of_an_answer_are_vetted_in_their_order(asked):
    assert OFF_THE_MAP in asked.refused(*answering(KAY, TYPO))
    assert "there is no cohort 'Kay'" in asked.refused(*answering(LED_BY_KAY, KAY))
    asked(*answering(KAY, LED_BY_KAY))
    asked("resolve")
    assert armies(asked)["army-van"]["general"] == "Kay"


def test_an_answer_may_name_what_the_turn_will_make(asked):
    assert "army-rear" not in armies(asked)
    assert "C30 is off the map" in asked.refused(*answering(TYPO.replace("van", "rear")))
    errand = 'create fko.errand for Avalon with army = "Rear", goals = ["D4"]'
    asked(*answering('set army-rear of Avalon to at = "C4"', errand))
    asked("resolve")
    assert armies(asked)["army-rear"]["at"] == "C4"


def test_a_change_to_the_past_is_vetted(asked):
    asked("resolve --defaults")
    assert OFF_THE_MAP in asked.refused("replay 1 --insert", TYPO)
    redo = "replay 1 --answer", f"{QUESTION}=Found", "--do", f"{QUESTION}={TYPO}"
    assert OFF_THE_MAP in asked.refused(*redo)
    asked("replay 1 --insert", KAY)


def test_a_game_that_an_older_release_broke_twice_is_mended_an_edit_at_a_time(field):
    with patch("ledger.rulings.rule.vet"):
        field("rule", TYPO, "--why", "a slip")
        field("rule", 'create fko.riot for Brim with at = "Z99"', "--why", "another")
    assert field.json("verify")["complete"]
    assert "C31 is off" in field.refused("rule", TYPO.replace("30", "31"), "--why", "no better")
    for decree in (KAY, LED_BY_KAY, TYPO.replace("30", "4"), "remove riot-z99 from Brim"):
        field("rule", decree, "--why", "mending")
    for kingdom in ("avalon", "brim"):
        field.post(kingdom, "pass")
    field("resolve")


def test_rules_that_declare_nothing_are_tried_on_a_turn():
    table = fork(furnished("senmir"))
    scope = table.scope
    decree = scope.read_decree('create senmir.condition for Brim with name = "nonesuch"')
    rules = table.mix.rulesets["senmir"]
    realm = structs.replace(rules.realm, assumptions=lambda *_: ())
    common = structs.replace(COMMON.guest, assumptions=lambda *_: ())
    silent = Mix([structs.replace(rules, realm=realm)], structs.replace(COMMON, guest=common))
    with pytest.raises(Refused) as refusal:
        vet(Scope(scope.game, silent), table.moment, decree)
    assert str(refusal.value) == "That cannot be, for the rules could not then play the next turn."


def test_a_settlement_cannot_be_given_the_name_of_another(ford):
    error = ford.refused("rule set", 'settlement-f4 of Brim to name = "highgate"', "--why", "Slip")
    assert "another settlement has that name" in error
