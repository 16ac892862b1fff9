"""A campaign that outlives its rules. The first edition pays 10 a turn, where its book says 12."""

import pytest
from msgspec.structs import replace

from ledger.authoring import Changes, Realm, Revised, Rulebook, Ruleset, Shape, Track, term
from tests.compat.kept import unpack
from tests.tampering import forge

RULES = Rulebook("mill")
TOLL = RULES.book("toll", "The mill pays a toll.")
GRAIN = Track("grain", "Grain")
SETUP = 'name = "Mills"\nrules = ["mill"]\n[kingdoms.Avalon]\n'
FIXED = "The toll is 12, as the book says."
SPOILING = "Some grain spoils each turn."


class Options(Shape, frozen=True):
    spoilage: int = 0


class Tables(Shape, frozen=True):
    options: Options


class FirstOptions(Shape, frozen=True):
    pass


class FirstTables(Shape, frozen=True):
    options: FirstOptions


def edition(revision, pay, **more):
    def mill(clerk):
        for kingdom in clerk.realms:
            clerk.post(kingdom, GRAIN, TOLL, "Toll", term("toll", pay(clerk)))

    realm = Realm(tracks=lambda _: [GRAIN], phases=[mill], date=lambda *_: "")
    parts = {"tables": FirstTables, "default_tables": "\n[options]\n\n"} | more
    return Ruleset(id="mill", title="Mill", revision=revision, rules=RULES, realm=realm, **parts)


@Revised
def toll(_scope):
    return 12


CHANGES = Changes("mill")
CHANGES.house_rule("options.spoilage", SPOILING)
CHANGES.before(CHANGES.fix("toll", 2, FIXED), toll)(lambda _scope: 10)
FIRST = edition(1, lambda _: 10)
SECOND = edition(
    2,
    lambda clerk: toll(clerk) - clerk.tables(Tables).options.spoilage,
    changes=CHANGES,
    tables=Tables,
    default_tables="\n[options]\nspoilage = 3\n\n",
)


@pytest.fixture
def install(monkeypatch):
    def release(version, rules):
        monkeypatch.setattr("ledger.rulesets.ruleset", lambda _: rules)
        for module in ("access.draft", "history.compare", "history.rewrite", "rulings.upgrades"):
            monkeypatch.setattr(f"ledger.{module}.VERSION", version)
        monkeypatch.setattr("projections.posts.report.VERSION", version)

    return release


@pytest.fixture
def upgraded(sh, install):
    """Two turns under the first edition, and the third open when the second is installed."""
    install("1.0", FIRST)
    sh.found(SETUP)
    sh("resolve")
    sh("resolve")
    install("2.0", SECOND)
    return sh


def grain(sh):
    return sh.json("show avalon")["tracks"]["grain"]


def test_a_fix_applies_from_the_next_step_to_open_and_old_steps_keep_their_rules(upgraded):
    upgraded("resolve")
    assert grain(upgraded) == 10 + 10 + 10
    upgraded("resolve")
    assert grain(upgraded) == 30 + 12
    for audience in ("gm", "public"):
        found = upgraded.json("verify --as", audience)
        assert (found["complete"], found["steps_rejudged"]) == (True, 5)
    assert upgraded.json("replay 1")["matches"]


def test_status_and_the_next_report_tell_of_it_once(upgraded):
    status = upgraded("status")
    assert "once turn 3 is resolved" in status
    assert all(news in status for news in (FIXED, SPOILING, "turnledger rule adopt spoilage"))
    assert FIXED not in upgraded("report")
    upgraded("resolve")
    for page in (upgraded("status"), upgraded("report")):
        assert all(news in page for news in ("from turn 4 on", FIXED, "rule adopt spoilage"))
    upgraded("resolve")
    assert upgraded.json("status")["upgrade"] is None
    assert FIXED not in upgraded("report")
    assert FIXED in upgraded("report --turn 3")
    assert "rule adopt spoilage" in upgraded("rules")


def test_a_new_campaign_has_it_all_and_is_told_nothing(sh, install):
    install("2.0", SECOND)
    sh.found(SETUP)
    assert sh.json("status")["upgrade"] is None
    sh("resolve")
    assert grain(sh) == 12 - 3
    assert "no newer house rule" in sh.refused("rule adopt spoilage")


@pytest.mark.parametrize(("ruling", "spoils"), [("adopt spoilage", 3), ("option spoilage 1", 1)])
def test_a_newer_house_rule_waits_for_the_gm(upgraded, ruling, spoils):
    assert "did you mean spoilage" in upgraded.refused("rule adopt spoilag")
    upgraded(f"rule {ruling} --why Voted")
    assert SPOILING not in upgraded("status")
    upgraded("resolve")
    assert grain(upgraded) == 30 - spoils
    assert upgraded.json("verify")["complete"]


def test_a_mended_set_up_adopts_no_house_rule_that_it_does_not_name(upgraded):
    assert upgraded.json("replay 0 --setup -", stdin=SETUP)["matches"]
    named = upgraded.json("replay 0 --setup -", stdin=f"options.spoilage = 3\n{SETUP}")
    assert named["changes"][0]["replayed"] == 2 * (10 - 3)


def test_a_correction_judges_each_step_under_its_own_rules(upgraded):
    upgraded("resolve")
    upgraded("resolve")
    done = upgraded.json("replay 2 --insert 'adjust Avalon grain by 1' --adopt --why Owed")
    assert done["drift"] is None
    upgraded("resolve")
    assert grain(upgraded) == 10 + 10 + 1 + 10 + 12 + 12
    assert upgraded.json("verify")["complete"]


def test_unless_the_gm_asks_for_todays(upgraded):
    assert upgraded.json("replay 2 --accept-drift")["changes"][0]["replayed"] == 10 + 12
    assert grain(upgraded) == 20
    upgraded("replay 2 --accept-drift --adopt --why 'By the book'")
    assert "from turn 3 on" in upgraded("status")
    upgraded("resolve")
    assert grain(upgraded) == 10 + 12 + 12
    upgraded("replay 1 --insert 'adjust Avalon grain by 1' --adopt --why Owed")
    assert grain(upgraded) == 34 + 1
    assert upgraded.json("verify")["complete"]


def test_what_a_fix_would_have_paid_can_be_made_up_for_once(upgraded):
    upgraded("replay 1 --accept-drift --compensate --why 'Short tolls'")
    assert grain(upgraded) == 20 + 2 + 2
    assert "paid twice" in upgraded.refused("replay 1 --accept-drift --adopt --why x")


def test_a_forged_number_under_an_old_revision_fails(upgraded):
    def overpay(event):
        if event["topic"] == "kingdom.posted/1" and event["turn"] == 1:
            event["fact"] |= {"amount": 12, "terms": [{"label": "toll", "amount": 12}]}

    upgraded("export gm.jsonl --as gm")
    forge("gm.jsonl", overpay)
    assert [each["turn"] for each in upgraded.json("verify gm.jsonl", status=1)["problems"]] == [1]


def test_a_correction_cannot_lower_a_revision(upgraded):
    def lower(event):
        if event["topic"] == "campaign.corrected/1":
            event["fact"]["revisions"] = {"mill": 1}

    upgraded("resolve")
    upgraded("replay 3 --insert 'adjust Avalon grain by 1' --adopt --why Owed")
    upgraded("export gm.jsonl --as gm")
    forge("gm.jsonl", lower)
    assert "revision goes down" in upgraded("verify gm.jsonl", status=1)


@pytest.mark.parametrize("changes", [None, Changes("mill", since=2)])
def test_a_ruleset_that_cannot_judge_as_it_did_leaves_old_steps_unchecked(
    upgraded, install, changes
):
    install("2.0", replace(edition(2, lambda _: 12), changes=changes))
    upgraded("resolve")
    found = upgraded.json("verify")
    assert (found["ok"], [each["turn"] for each in found["unchecked"]]) == (True, [1, 2])
    assert "use turnledger 1.0" in found["unchecked"][0]["message"]


def test_an_older_release_neither_plays_on_nor_corrects(upgraded, install):
    upgraded("resolve")
    install("1.0", FIRST)
    for line in ("resolve", "replay 1 --insert 'adjust Avalon grain by 1' --adopt --why x"):
        assert "upgrade turnledger" in upgraded.refused(line)


def test_a_correction_of_words_alone_is_a_change_in_another_releases_turn(upgraded):
    upgraded("rule tell Avalon Rain. --why Weather")
    upgraded("resolve")
    [ruling] = upgraded.json("rulings")
    upgraded(
        "replay 3 --strike", ruling["id"], "--insert", "tell Avalon Snow.", "--adopt", "--why=x"
    )
    assert "Snow." in upgraded("report --as avalon")


def test_a_campaign_of_the_first_release_is_told_of_the_fixes_since(sh):
    unpack("format-1/freeform")
    assert "core.mending-edits" in sh("status")
    sh("resolve --defaults")
    assert "core.mending-edits" in sh("report")


def test_under_fog_a_player_checks_seals_and_dice_without_the_rules(sh, install, monkeypatch):
    install("1.0", FIRST)
    sh.found(f"fog = true\n{SETUP}")
    sh("resolve")
    sh("export own.jsonl --as avalon")
    monkeypatch.setattr("ledger.rulesets.ruleset", None)
    assert sh.json("verify own.jsonl")["ok"]
