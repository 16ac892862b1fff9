from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger.access.access import Access
from ledger.core.base.amounts import Term
from ledger.core.events.envelope import facts
from ledger.core.events.outcomes import Posted
from ledger.simulation import simulate
from tests.soak import watch
from tests.support import FORD


@pytest.mark.parametrize(("number", "rules"), list(enumerate(watch.MIXES)))
def test_bots_play_and_every_turn_keeps_the_promises(tmp_path, monkeypatch, number, rules):
    for chance in ("_CORRECTS", "_MEDDLES", "_PLOTS"):
        monkeypatch.setattr(simulate, chance, 0.7)
    had = watch.play_watched(tmp_path, rules, 3, 4, "tests", number % 3 != 0, number % 2 == 0)
    assert had["corrections"]
    assert had["secrets"]


def test_the_same_seed_plays_the_same_campaign_and_a_house_rule_shows(sh):
    def wealth(ledger, *options):
        fared = sh.json(
            "simulate senmir --kingdoms 2 --turns 3 --seed s --calm -l", ledger, *options
        )
        assert fared["turns"] == 3
        return [kingdom["tracks"]["wealth"] for kingdom in fared["kingdoms"].values()]

    plain = wealth("one.db")
    assert wealth("two.db") == plain
    assert min(wealth("rich.db", "--option", "flat-tax=500")) > max(plain)
    assert "never overwritten" in sh.refused("simulate senmir -l one.db")


def test_bots_play_a_set_up_of_the_gms_own(sh):
    said = sh("simulate --setup - --turns 2 --seed s --option costs.claim=1", stdin=FORD)
    assert "The Ford, after 2 turns" in said
    assert "senmir.costs.claim" in sh("rules --search claim")
    assert sh.json("verify")["complete"]
    assert "did you mean flat-tax" in sh.refused("simulate senmir -l x.db --option flat-tux=1")


def test_the_watch_notices_a_gift_that_is_not_paid_for(ford):
    ford.post("avalon", "give 2 wealth to Brim")
    ford("resolve")
    with Access(Path("campaign.db")).reading() as view:
        outcomes = list(view.outcomes())
        watch.trades_conserve_goods(outcomes)
        gift, posted = next(
            pair for pair in facts(outcomes, Posted) if pair[0].rule == "core.gifts"
        )
        free = replace(posted, amount=Fraction(0), terms=(Term("paid", Fraction(0)),))
        forged = [replace(gift, fact=free) if event is gift else event for event in outcomes]
        with pytest.raises(AssertionError):
            watch.trades_conserve_goods(forged)
        with pytest.raises(AssertionError):
            watch.tracks_are_the_sum_of_their_postings(view, forged)


def test_the_watch_notices_a_secret_that_is_told_aloud(ford):
    ford("rule note hushbrimhush")
    ford("resolve")
    with pytest.raises(AssertionError, match="public"):
        watch.Watch(Path("campaign.db")).check(1)
