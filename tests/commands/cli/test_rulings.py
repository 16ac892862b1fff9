"""`rule` and `roll`."""

import hashlib
import hmac

import pytest

from tests.support import FORD


def test_an_adjustment_acts_at_once_and_has_an_author_and_a_reason(ford):
    ruling = ford.json("rule adjust Avalon Wealth --by -2.5 --why", "A fine", "--author", "Deputy")
    assert ruling["changes"] == [
        {"kingdom": "avalon", "track": "wealth", "before": 13, "after": "10.5"}
    ]
    assert ford.json("show avalon")["tracks"]["wealth"] == "10.5"
    fact = ford.json("why", ruling["id"])["event"]["fact"]
    assert (fact["author"], fact["why"]) == ("Deputy", "A fine")


@pytest.mark.parametrize(
    ("track", "by", "after"),
    [
        ("piety", "50", 2),
        ("wealth", "-50", 0),
        ("prestige", "-50", -50),
        ("wealth", "1/3", "13.333"),
    ],
)
def test_an_adjustment_keeps_to_the_limits_of_its_track(ford, track, by, after):
    assert (
        ford.json("rule adjust avalon", track, "--by", by, "--why", "x")["changes"][0]["after"]
        == after
    )


def test_lowering_an_attribute_lowers_what_it_caps(ford):
    ford("rule adjust avalon troops --by 3 --why levy")
    changes = ford.json("rule adjust avalon military --by -2 --why purge")["changes"]
    assert sorted((change["track"], change["after"]) for change in changes) == [
        ("military", 1),
        ("troops", 1),
    ]


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("rule adjust avalon troops --by 1.5 --why x", "whole number"),
        ("rule adjust avalon size --by 1 --why x", "a `grant` ruling"),
        ("rule adjust avalon wealth --by lots --why x", "not a number"),
        ("rule adjust avalon wealth --by 0 --why x", "changes nothing"),
        ("rule adjust avalon wealth --by 1 --why ' '", "needs a reason"),
        ("rule answer q yes --why x", "no question has been asked"),
        ("rule option flat-tux 3 --why x", "did you mean flat-tax?"),
        ("rule option adjacency 6 --why x", "4 or 8"),
        ("rule option costs.clam 6 --why x", "did you mean claim?"),
        ("rule smite avalon --why x", "no ruling in these rules called 'smite'"),
        ("rule note hello --to mordor", "no kingdom 'mordor'"),
        ("rule end-battle nowhere --why x", "no open battle"),
        ("roll 2d6 --for x --rolled 3", "too few dice"),
        ("roll 2d6 --for x --rolled 3,4,5", "too many dice"),
        ("roll 2d6 --for x --rolled 3,7", "d6"),
        ("roll 2d6 --for x --rolled three", "whole numbers"),
        ("roll 2d6 --for x --rolled 3,4 --luck salt", "thrown elsewhere"),
    ],
)
def test_clear_errors(ford, command, says):
    assert says in ford.refused(command)


def test_a_ruling_without_a_reason_or_with_a_mistyped_name_is_a_usage_error(ford):
    assert "--why" in ford("rule adjust avalon wealth --by 1", status=2)
    assert "No such command" in ford("rule adjst avalon wealth --by 1 --why x", status=2)


def test_a_table_changes_from_the_open_turn_and_past_turns_keep_theirs(ford):
    ford("resolve")
    ford("rule option flat-tax 7 --why reform")
    ford("rule option settlements.hamlet.upkeep 2 --why reform")
    ford("resolve")
    amounts = [posting["amount"] for posting in ford.json("why brim wealth")["postings"]]
    assert amounts == [15, 5 + 5 * 2, -(2 + 6 + 1), 5 + 7 * 2, -(2 + 6 + 2)]
    assert ford.json("rules --search flat-tax")["tables"] == {"flat-tax": "7"}
    assert ford.json("replay 1")["matches"]
    assert ford.json("verify --as public")["complete"]


def test_a_new_row_can_be_added_to_a_table(ford):
    ford("rule option goods.wine Wine --why vineyards")
    assert ford.json("rule adjust brim wine --by 4 --why vintage")["changes"][0]["after"] == 4


def test_a_rulesets_own_ruling_takes_a_free_number_only_if_it_rolls(ford):
    ford("rule natives E3", "the reed folk", "--why", "settlers")
    assert "succeeds" in ford("rule check avalon stability against 12 --rolled 8 --why riots")
    ford("roll d6 --for weather")
    assert [roll["address"] for roll in ford.json("rolls")] == [
        "turn/1/free/1/check/avalon/stability",
        "turn/1/free/2",
    ]


def independent_faces(roll):
    key = hmac.digest(bytes.fromhex(roll["seed"]), roll["luck"].encode(), "sha256")
    draws = (
        hmac.digest(key, f"{roll['address']}#{i}".encode(), "sha256")
        for i in range(len(roll["dice"]))
    )
    return [
        int.from_bytes(x, "big") * d["sides"] // 2**256 + 1
        for x, d in zip(draws, roll["dice"], strict=True)
    ]


def test_every_seeded_roll_can_be_checked_once_its_turn_is_resolved(sh):
    sh.json("new -", stdin=FORD.replace("[map]", '[options]\nflat-tax = "2d4"\n[map]'))
    sh.post("brim", "luck Gr\u00fc\u00dfe, 42!")
    sh.post("avalon", "luck Salt and  IRON")
    made = sh.json("roll 4d6kh3+1 --for strength --luck", "Red Sky")
    sh("roll d100 --for plot --secret")
    assert made["total"] == sum(sorted(die["face"] for die in made["dice"])[1:]) + 1
    assert [roll["seed"] for roll in sh.json("rolls")] == [None, None]
    sh("resolve")
    rolls = sh.json("rolls")
    pooled = "avalon=saltandiron\nbrim=gr\u00fcsse42"
    assert [(roll["address"], roll["luck"]) for roll in rolls] == [
        ("turn/1/free/1", "redsky"),
        ("turn/1/free/gm/1", ""),
        ("turn/1/income/avalon", pooled),
        ("turn/1/income/brim", pooled),
    ]
    for roll in rolls:
        assert hashlib.sha256(bytes.fromhex(roll["seed"])).hexdigest() == roll["commitment"]
        assert [die["face"] for die in roll["dice"]] == independent_faces(roll)
    assert rolls[0]["seed"] != rolls[1]["seed"]
    assert sh.json("rolls --as public") == [rolls[0], *rolls[2:]]


def test_entered_dice_are_marked_wherever_they_appear(ford):
    assert ford.json("roll 2d6+1 --for weather --rolled 3,4")["total"] == 8
    ford("resolve")
    [roll] = ford.json("rolls")
    assert (roll["source"], roll["seed"]) == ("entered", None)
    for command in ("rolls", "log", "report", "replay 1", f"why {roll['id']}"):
        assert "(3, 4; entered)" in ford(command)


def test_a_seed_makes_the_dice_repeatable_and_the_record_says_so(sh):
    def dice(ledger, *options):
        sh("new - -l", ledger, *options, stdin=FORD)
        return sh.json("roll 20d100 --for test -l", ledger)["dice"]

    assert (
        dice("a.db", "--seed", "one")
        == dice("b.db", "--seed", "one")
        != dice("c.db", "--seed", "two")
    )
    assert dice("d.db") != dice("e.db")
    assert "can be foreseen" in sh("report -l a.db")
    assert "can be foreseen" not in sh("report -l d.db")
