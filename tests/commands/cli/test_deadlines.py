from datetime import datetime, timedelta
from pathlib import Path

import pytest
from held_still import NOW
from msgspec import structs

from ledger.access.access import Access
from ledger.core.history.audit import StepAudit
from ledger.core.state.docket import Docket


def states(sh):
    return {kingdom["id"]: kingdom["orders"] for kingdom in sh.json("status")["kingdoms"]}


@pytest.fixture
def overdue(ford):
    ford("rule deadline 2020-01-10 18:00 Europe/Paris")
    return ford


def test_a_post_after_the_deadline_is_kept_and_counts_only_if_admitted(overdue):
    assert overdue.json("status")["deadline"] == "2020-01-10T17:00:00Z"
    assert not overdue.json("submit avalon - --sent '2020-01-10 18:00'", stdin="pass")["late"]
    assert "The deadline has passed" in overdue("submit avalon -", stdin="claim D2")
    assert overdue.json("submit brim - --sent '2020-01-10 17:01 UTC'", stdin="raise 1 troop")[
        "late"
    ]
    assert states(overdue) == {"avalon": "late", "brim": "late"}
    overdue("rule admit avalon --why storms")
    overdue("resolve")
    assert [e["fact"]["text"] for e in overdue.json("log --topic order-taken")] == ["claim D2"]
    assert "raise 1 troop (late, and not admitted)" in overdue("report --as brim")
    assert overdue.json("verify --as public")["complete"]
    assert overdue.json("status")["deadline"] is None


def test_a_late_post_can_be_given_again_with_its_true_time(overdue):
    overdue.post("avalon", "pass")
    overdue("submit avalon - --sent 2020-01-09T12:00Z", stdin="pass")
    assert states(overdue) == {"avalon": "passed", "brim": "missing"}
    assert overdue.json("submit avalon -", stdin="pass")["repeated"]


def test_an_order_in_time_does_not_carry_a_late_post_in_with_it(overdue):
    overdue.post("avalon", "claim D2")
    overdue("order avalon raise 1 troop --sent 2020-01-09T12:00Z")
    overdue("resolve")
    assert [e["fact"]["text"] for e in overdue.json("log --topic order-taken")] == ["raise 1 troop"]


def test_lifting_a_deadline_changes_no_earlier_mark(overdue):
    overdue.post("avalon", "pass")
    overdue("rule deadline none")
    overdue.post("brim", "pass")
    assert states(overdue) == {"avalon": "late", "brim": "passed"}
    assert overdue.json("verify")["complete"]


@pytest.mark.parametrize(
    ("sent", "forged"),
    [
        ("2020-01-09T12:00Z", {"late": True}),
        ("2020-01-11T12:00Z", {"late": False}),
        ("2020-01-11T12:00Z", {"late": False, "sent": ""}),
    ],
)
def test_the_audit_holds_each_mark_to_the_deadline(overdue, sent, forged):
    overdue("submit avalon - --sent", sent, stdin="pass")
    with Access(Path("campaign.db")).reading() as view:
        campaign = view.campaign
    inputs = [
        structs.replace(e, fact=structs.replace(e.fact, **forged)) if hasattr(e.fact, "late") else e
        for e in campaign.open_record
    ]
    audit = StepAudit(inputs, Docket(campaign.moment, inputs), "gm", campaign)
    assert list(audit.faults([], {})) == ["a post of avalon is wrongly marked as late or on time"]


def test_a_recurring_deadline_is_published_with_each_turn(ford):
    ford("rule deadline 2020-01-10 18:00 UTC --every 7")  # a Friday
    ford("resolve")
    due = datetime.fromisoformat(ford.json("status")["deadline"])
    assert (due.weekday(), due.hour) == (4, 18)
    assert timedelta(days=3) < due - NOW < timedelta(days=11)
    assert f"Orders are due by Fri {due:%Y-%m-%d} 18:00 UTC" in ford("report")
    assert not ford.json("submit avalon -", stdin="pass")["late"]


def test_a_deadline_needs_a_zone_and_a_clear_date(ford):
    assert "time zone" in ford.refused("rule deadline 2030-01-10 18:00")
    assert "time of day" in ford.refused("rule deadline 2030-01-10")
    assert "could be swapped" in ford.refused("rule deadline 03/04/2030 18:00 UTC")
    assert "2030-04-03" in ford("rule deadline 03/04/2030 18:00 UTC --dates dmy")


def test_status_counts_missed_turns_and_writes_a_reminder(ford):
    for poster in ("brim", "avalon", "avalon"):
        ford.post(poster, "pass")
        ford("resolve")
    missed = [(k["missed_in_a_row"], k["missed"]) for k in ford.json("status")["kingdoms"]]
    assert missed == [(0, 1), (2, 2)]
    ford.post("avalon", "pass")
    ford("rule deadline 2090-01-10 18:00 UTC")
    reminder = ford("status --reminder --format bbcode")
    assert ("[*]Brim" in reminder, "Avalon" in reminder) == (True, False)
    assert "2090-01-10 18:00 UTC" in reminder
    assert ford("status").splitlines()[-1].startswith("Next: turnledger submit brim")


@pytest.mark.parametrize("change", ["take-over", "pause"])
def test_a_kingdom_with_no_player_at_the_table_is_never_missing(ford, change):
    ford(change, "brim", "--why", "away")
    ford.post("avalon", "pass")
    assert states(ford) == {"avalon": "passed", "brim": "not due"}
    assert ford.json("status")["next"] == "turnledger resolve"
    assert ford.json("status --reminder")["missing"] == []
    ford("resolve")
    assert [kingdom["missed"] for kingdom in ford.json("status")["kingdoms"]] == [0, 0]


def test_a_deadline_is_lifted_and_not_undone(overdue):
    assert "deadline" in overdue.refused(
        "rule undo", overdue.json("log --topic ruled")[0]["id"], "--why", "a slip"
    )
    overdue("rule deadline none")
    assert "no deadline to lift" in overdue.refused("rule deadline none")
