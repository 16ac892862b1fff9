"""Every folder in campaigns/ is played, and held to what any campaign promises."""

from fractions import Fraction
from pathlib import Path

import pytest

from ledger.access.access import Access
from ledger.core.judging.improvising.faults import faults
from tests.support import ROOT

SAMPLES = sorted(path.parent.name for path in (ROOT / "campaigns").glob("*/campaign.toml"))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_plays_and_accounts_for_every_number(sh, name):
    assert "invented" in sh("demo", name)
    assert "invented" in sh("report --turn 0")
    last = sh.json("status")["turn"] - 1
    with Access(Path("campaign.db")).reading() as view:
        kingdoms, viewers = [kingdom.id for kingdom in view.game().kingdoms], view.campaign.viewers
        assert [fault for t in range(last + 1) for fault in view.scope(t).broken_invariants()] == []
        assert [fault for t in range(last + 1) for fault in faults(view.scope(t))] == []
    replayed = sh.json("replay", 1)
    assert (replayed["matches"], replayed["changes"]) == (True, [])
    assert sh.json("verify")["complete"]
    for viewer in viewers:
        assert sh.json("verify --as", viewer)["ok"]
    for kingdom in kingdoms[:2]:
        for track, value in sh.json("show", kingdom)["tracks"].items():
            account = sh.json("why", kingdom, track)
            assert sum(Fraction(posting["amount"]) for posting in account["postings"]) == Fraction(
                value
            )
            assert account["value"] == value


def test_the_demo_plays_on_other_dice_too(sh):
    sh("play", ROOT / "campaigns" / "senmir", "--seed", "other dice")
    assert sh.json("verify")["complete"]


def test_the_demo_shows_the_main_job(demo):
    status, log = demo.json("status"), demo.json("log")
    assert len(status["kingdoms"]) >= 3
    assert status["turn"] > 12
    rules = {
        "senmir.trade.players",
        "senmir.trade.npc",
        "senmir.upkeep.shortfall",
        "senmir.upkeep.refusal",
    }
    assert {entry["rule"] for entry in log if entry["topic"] == "kingdom.posted/1"} >= rules | {
        "core.ruling"
    }
    assert {entry["topic"] for entry in log} >= {
        "battle.ended/1",
        "step.asked/1",
        "kingdom.question-settled/1",
    }


def test_the_demo_has_a_dispute_that_is_replayed_and_corrected(demo):
    [dispute], [correction] = demo.json("dispute list"), demo.json("corrections")
    assert (dispute["verdict"], dispute["rule"]) == ("upheld", "core.orders")
    assert "Upkeep refused" in demo("corrections 1 --superseded")
    assert "Upkeep refused" not in demo("report --turn", correction["turn"])
    assert demo.json("verify site/public/export.jsonl")["complete"]


@pytest.mark.parametrize(
    ("name", "kingdom", "acts", "orders"),
    [
        (
            "senmir",
            "Alder",
            {"strike", "amend", "join", "reseat", "misfile", "answer", "settle"},
            {"give", "cede", "propose", "accept", "declare", "make", "attempt"},
        ),
        ("ferry", "Eastbank", {"note", "answer", "reseat", "retire"}, {"accept", "renounce"}),
    ],
)
def test_what_no_rulebook_covers_survives_a_correction_of_the_first_turn(
    sh, name, kingdom, acts, orders
):
    def story():
        told = (e for e in sh.json("log") if e["branch"] is not None and "annot" not in e["topic"])
        return [(e["turn"], e["text"]) for e in told if e["text"] != "Ruling: Religion +1"]

    sh("play", ROOT / "campaigns" / name, "--seed", "tests")
    if sh.json("status")["ended"]:
        sh("rule undo")
    assert {ruling["act"]["kind"] for ruling in sh.json("rulings")} >= acts
    taken = (entry["fact"]["text"] for entry in sh.json("log --topic order-taken"))
    assert {text.removeprefix("secret ").split()[0] for text in taken} >= orders
    before = story()
    sh("replay 1 --adopt --why slip --insert", f"adjust {kingdom} religion by 1")
    assert story() == before
    assert sh.json("verify")["complete"]


def test_a_payment_under_a_deal_leads_back_to_both_orders(demo):
    postings = demo.json("why alder wealth")["postings"]
    toll = next(each for each in reversed(postings) if each["rule"] == "core.deals")
    said = demo("why", toll["event"])
    assert 'Alder: Order: propose "The Ford Toll"' in said
    assert 'Brack: Order: accept "The Ford Toll"' in said
