from pathlib import Path

import pytest

from tests.support import FORD, Table

ATTEMPT = "t1-brim-attempt-bribe-the-ferryman"


def test_an_answer_calls_a_check_changes_things_and_is_linked_to_its_order(ford):
    ford.post("brim", "raise 1 troop\nattempt bribe the ferryman")
    ford("resolve", status=3)
    effects = [
        "adjust Brim wealth by -3",
        "test Brim d20+20 against 21 then bestow on Brim The Ferryman's Oath",
    ]
    ford(f"rule answer {ATTEMPT} 'He pockets it' --why cheap", *(f"--do={e}" for e in effects))
    ford("resolve")
    sheet = ford.json("show brim")
    assert sheet["tracks"]["wealth"] == 21 - 2 - 3
    assert "The Ferryman's Oath" in [each["text"] for each in sheet["holdings"]]
    posting = ford.json("why brim wealth")["postings"][-1]["event"]
    said = ford("why", posting)
    assert all(part in said for part in ("He pockets it", "Reason: cheap", "line 2 of the post"))
    under_the_order = ford("report").partition("- Order: attempt bribe")[2].partition("\n\n")[0]
    assert all(part in under_the_order for part in ("Wealth -3", "It succeeds", "Oath"))
    assert ford.json("verify --as public")["complete"]


def test_what_an_answer_tells_one_kingdom_reaches_no_other(ford):
    ford.post("brim", "attempt bribe the ferryman")
    ford("resolve", status=3)
    ford(f"rule answer {ATTEMPT} 'He pockets it' --why cheap --do 'tell Avalon tellmarker'")
    ford("resolve")
    viewers = ("public", "avalon", "brim")
    assert ["tellmarker" in ford("export - --as", v) for v in viewers] == [False, True, False]
    assert "tellmarker" in ford("report --as avalon")
    assert "He pockets it" in ford("report")


@pytest.mark.parametrize(
    ("decree", "prestige"),
    [
        ("each turn adjust Avalon prestige by 1", [1, 2, 3, 4]),
        ("each turn for 2 turns adjust Avalon prestige by -1", [-1, -2, -2, -2]),
        ("for 3 turns adjust Avalon prestige by 2", [2, 2, 0, 0]),
        ("for 2 turns adjust Avalon prestige by 50", [6, 0, 0, 0]),  # the cap is 6
    ],
)
def test_an_effect_recurs_or_lasts(decree, prestige):
    table = Table()
    table.decree(decree)
    assert [table.turn() and table["avalon"]["prestige"] for _ in prestige] == prestige


def test_a_lasting_effect_cites_its_ruling_and_can_be_ended(ford):
    ruling = ford.json("rule each turn adjust Brim wealth by -2 --why Blight")["id"]
    ford("resolve")
    posting = ford.json("why brim wealth")["postings"][-1]["event"]
    assert ruling in [cause["id"] for cause in ford.json("why", posting)["causes"]]
    [effect] = (h["id"] for h in ford.json("show brim")["holdings"] if "effect" in h["kind"])
    ford(f"rule remove {effect} from Brim --why Rain")
    ford("resolve")
    assert ford.json("show brim")["tracks"]["wealth"] == 15 + 6 - 2 + 6


@pytest.mark.parametrize(("face", "wealth"), [(11, 15 - 1), (12, 15 + 5)])
def test_a_test_takes_one_of_two_ways(face, wealth):
    table = Table()
    ways = "then adjust Brim wealth by 5 else adjust Brim wealth by -1"
    table.decree(f"test Brim d20 against 12 {ways}", rolled=(face,))
    assert table["brim"]["wealth"] == wealth


def test_a_ruling_changes_and_creates_holdings(sh):
    sh.found(f"{FORD}\n[npcs.Fenwick]\n")
    said = sh("rule", "set", 'settlement-f4 of Brim to name = "Queensrest"', "--why", "A wedding")
    assert "King's Rest: Hamlet" in said
    assert "Queensrest: Hamlet" in said
    sh.post("brim", "upgrade Queensrest")
    [made] = sh.json("rule create", 'senmir.want for Fenwick with good = "iron"', "--why", "War")[
        "holdings"
    ]
    assert (made["before"], made["holder"]) == (None, "kingdom/fenwick")


@pytest.mark.parametrize(
    ("decree", "says"),
    [
        ("set settlement-f4 of Brim to colour = 3", "Its fields are"),
        ('set settlement-f4 of Brim to level = "moon"', "That cannot be"),
        ("remove nonesuch from Brim", "no holding"),
        ("each turn " * 9 + "adjust Brim wealth by 1", "too many"),
        ("for 2 turns adjust Brim size by 1", "cannot be adjusted"),
    ],
)
def test_a_decree_that_would_break_the_game_is_refused(ford, decree, says):
    verb, rest = decree.split(" ", 1)
    assert says in ford.refused("rule", verb, rest, "--why", "x")


@pytest.fixture
def asked(ford):
    ford.post("avalon", 'attempt dig "here" \\ [x]\nbuild shrine in Camelot')
    ford.post("brim", "attempt bribe the ferryman")
    ford("resolve", status=3)
    ford("questions")
    return ford


def fill_in(**answers):
    entries = Path("answers.toml").read_text(encoding="utf-8").split("\n\n")
    for word, lines in answers.items():
        [at] = (n for n, entry in enumerate(entries) if f"-{word}" in entry)
        entries[at] = entries[at].partition("answer = ")[0] + lines
    Path("answers.toml").write_text("\n\n".join(entries), encoding="utf-8-sig", newline="\r\n")


def test_all_questions_are_answered_in_one_file(asked):
    fill_in(
        shrine="answer = 7\nwhy = 'Gilding'",
        bribe="answer = 'Done'\ndo = 'adjust Brim wealth by -3'",
    )
    assert len(asked.json("rule answers answers.toml --why 'As I see it'")["ids"]) == 2
    assert len(asked.json("status")["questions"]) == 1
    assert "no new answer" in asked.refused("rule answers answers.toml --why again")
    asked("resolve --defaults")
    assert [asked.json("show", k)["tracks"]["wealth"] for k in ("avalon", "brim")] == [8, 18]


def test_a_file_with_faults_lists_them_all_and_records_nothing(asked):
    fill_in(
        shrine="answer = 'dear'\nwhy = 'x'", dig="answer = 'Gold'", bribe="answer = 'x'\nwhy = 'x'"
    )
    said = asked.refused("rule answers answers.toml")
    assert "takes a number" in said
    assert "needs a reason" in said
    assert said.count("answers.toml, line") == 2
    assert "never overwritten" in asked.refused("questions")


def test_a_note_comes_from_a_file_and_goes_to_one_kingdom(ford):
    Path("dream.txt").write_text("The queen dreams.\r\n\r\nOf café.", encoding="cp1252", newline="")
    ford("rule note --file dream.txt --to avalon")
    ford("resolve")
    assert "The queen dreams.\n\nOf café." in ford("report --as avalon")
    assert "dreams" not in ford("export - --as brim")
