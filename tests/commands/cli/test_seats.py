from pathlib import Path

import pytest

from ledger.access.access import Access
from ledger.access.links import private_links
from tests.support import FORD

CORROW = """
attributes = { stability = 3, economy = 3, negotiation = 3, military = 3, intrigue = 2, religion = 2 }
squares = ["B5", "C5"]
capital = { name = "Candlemere", at = "B5" }
"""  # noqa: E501


def seat(sh, kingdom):
    return next(each for each in sh.json("status")["kingdoms"] if each["id"] == kingdom)


@pytest.mark.parametrize("fog", ["false", "true"])
@pytest.mark.parametrize("head", ["", "[kingdoms.Corrow]"])
def test_a_kingdom_joins_plays_and_can_check_the_whole_record(sh, fog, head):
    sh.found(f"fog = {fog}\n{FORD}")
    first = sh.json("resolve")["checkpoint"]
    sh("join Corrow --player bellringer --from -", stdin=head + CORROW)
    sh.post("corrow", "claim D5\nluck bells")
    sh("resolve")
    assert sh.json("show corrow --as corrow")["tracks"]["size"] == 3
    assert sh.json("verify --as corrow --expect", first)["ok"]
    assert sh.json("verify")["complete"]
    sh("replay 1 --option flat-tax=6 --adopt --why mended")
    assert sh.json("show corrow --as corrow")["tracks"]["size"] == 3
    assert sh.json("verify")["complete"]
    assert "Corrow" in sh("report --as corrow")


def test_a_newcomer_is_held_to_the_rules_of_creation(ford):
    assert "B2" in ford.refused("join Corrow --from -", stdin=CORROW.replace("B5", "B2"))
    assert "cannot be told from Brim" in ford.refused("join BRIM --from -", stdin=CORROW)
    assert "squares" in ford.refused("join Corrow")


def test_a_paused_kingdom_misses_no_turn_and_keeps_its_standing_orders(ford):
    ford.post("brim", "every turn give 1 wealth to Avalon")
    ford("resolve")
    said = ford("pause brim")
    assert all(part in said for part in ("Land: stays", "Standing orders: 1 goes on", "Battles"))
    ford("resolve")
    assert (seat(ford, "brim")["missed"], seat(ford, "avalon")["missed"]) == (0, 2)
    assert ford.json("show brim")["tracks"]["wealth"] == 15 + 2 * (6 - 1)
    ford("resume brim")
    assert seat(ford, "brim")["orders"] == "missing"
    assert "1 stopped" in ford("pause brim --stop-standing")
    ford("resolve")
    assert ford.json("show brim")["tracks"]["wealth"] == 15 + 2 * (6 - 1) + 6


def test_a_kingdom_that_the_gm_runs_is_never_missing_and_gives_no_luck(ford):
    ford("take-over brim")
    assert seat(ford, "brim")["orders"] == "not due"
    ford.post("brim", "luck loaded")
    ford("resolve")
    assert ford.json("log --topic closed")[0]["fact"]["luck"] == {}
    assert ford.json("verify --as public")["complete"]


def test_a_handover_replaces_the_link_and_the_name_that_intake_knows(ford):
    old = private_links(Access(Path("campaign.db"))).links
    link = ford.json("handover brim --to newcomer")["link"]
    assert private_links(Access(Path("campaign.db"))).links == {
        "avalon": old["avalon"],
        "brim": link,
    }
    assert link != old["brim"]
    Path("posts").mkdir()
    Path("posts/Bill.txt").write_text("claim E4")
    Path("posts/newcomer.txt").write_text("claim F3")
    handled = ford.json("intake posts", status=1)["posts"]
    assert {each["sender"]: each["kingdom"] for each in handled} == {
        "Bill": None,
        "newcomer": "brim",
    }


@pytest.mark.parametrize(("heir", "size"), [("", 2), ("--heir avalon", 4)])
def test_a_retired_kingdom_leaves_its_land_orders_deals_and_wars(ford, heir, size):
    ford.post("brim", "every turn raise 1 troop\ndeclare war on Avalon\npropose Toll to Avalon x")
    ford("resolve")
    ford(f"retire brim {heir}")
    ford("resolve")
    avalon = ford.json("show avalon")
    assert avalon["tracks"]["size"] == size
    assert [each for each in avalon["holdings"] if each["kind"].startswith("core.")] == []
    assert "has retired" in ford.refused("order brim pass")
    assert ford.json("verify")["complete"]
    # An heir raises banners over armies that only it and the GM can see.
    assert ford.json("verify --as public")["ok" if heir else "complete"]


def test_the_end_gives_standings_opens_no_secret_and_can_be_undone(ford):
    ford.post("avalon", "secret attempt ordermarker")
    ford("resolve --defaults")
    ford("end --by wealth")
    assert "It is won by Brim. Final standings: 1. Brim, 2. Avalon." in ford("report")
    assert "marker" not in ford("export -")
    assert "has ended" in ford.refused("resolve")
    ford("rule undo")
    assert ford.json("resolve")["turn"] == 2


def test_standings_never_come_from_a_hidden_track(sh):
    sh.found(f"fog = true\n{FORD}")
    assert "would open a secret" in sh.refused("end --by wealth")


def test_unsealing_lets_anyone_check_a_campaign_under_fog(sh):
    sh.found(f"fog = true\n{FORD}")
    sh.post("avalon", "secret attempt ordermarker")
    checkpoint = sh.json("resolve --defaults")["checkpoint"]
    sh("publish site")
    assert "finished" in sh.refused("unseal --yes")
    sh("end --winner avalon")
    assert not sh.json("verify --as public")["complete"]
    sh.refused("unseal", stdin="n\n")
    sh("unseal", stdin="y\n")
    sh("publish site")
    assert b"ordermarker" in Path("site/public/audit.db").read_bytes()
    assert sh.json("verify site/public/export.jsonl --expect", checkpoint)["complete"]
    assert "nothing in it can change" in sh.refused("rule undo")
