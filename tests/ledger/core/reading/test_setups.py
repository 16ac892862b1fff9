"""The reading of set-ups and battle files, through the command line."""

from pathlib import Path

import pytest

from ledger.core.documents.toml import Document
from ledger.core.reading.setups import read_set_up
from ledger.rulesets import mix_of
from tests.support import CASES, FORD

PLAIN = (CASES / "plain.toml").read_text(encoding="utf-8")
RIVALS = 'name = "Rivals"\nrules = "yak"\n[kingdoms.Adam]\n[kingdoms.Bill]\n'


def read(text):
    return read_set_up(Document(text, "set-up").data, mix_of)


def lines_at_fault(sh, command, text):
    return [problem["line"] for problem in sh.json(command, stdin=text, status=1)["problems"]]


def test_keys_ignore_case_and_lists_may_be_text():
    loose = FORD.replace("player", "Player").replace("[map]", "[MAP]")
    header, *facts = read(loose.replace('["senmir", "yak"]', '"senmir, yak"'))
    assert header.rules == ("senmir", "yak")
    assert tuple(facts) == read(FORD)[1:]


def test_options_and_tables_are_laid_over_the_defaults():
    _, _, set_up = read(FORD + '[options]\nFlat_Tax = "2d4"\n[tables.senmir]\nbuildings.Inn = 7')
    assert set_up.tables["senmir"]["options"]["flat-tax"] == "2d4"
    assert set_up.tables["senmir"]["buildings"]["inn"] == 7


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_set_up_saved_on_windows(sh, encoding):
    text = FORD.replace("Camelot", "Camélot").replace("\n", "\r\n")
    Path("campaign.toml").write_bytes(text.encode(encoding))
    sh("new campaign.toml")
    assert "Camélot" in sh("show avalon")


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("rules =", "rlues =", "line 2: rlues: there is no key 'rlues': did you mean rules?"),
        ('"yak"', '"yack"', "line 2: rules: there is no ruleset 'yack'"),
        ('name = "The Ford"', "", "name must be given"),
        ("8x6", "501x6", "line 5: map.size"),
        ("stability = 4", 'stability = "high"', "line 9: kingdoms.Avalon.attributes.stability"),
        ('squares = ["F4", "G4"]', "", "line 14: kingdoms.Brim: squares must be given"),
        ("kingdoms.Brim", "kingdoms.AVALON", "line 14: kingdoms.AVALON: AVALON cannot be told"),
        ("kingdoms.Brim", "kingdoms.Public", "line 14: kingdoms.Public: Public is a reserved"),
        ("[map]", "[options]\nflat-tacks = 1\n[map]", "line 5: options.flat-tacks"),
        ("[map]", "[options]\nflat-tax = 1\nflat_tax = 2\n[map]", "line 6: options.flat_tax"),
        ("[map]", "[tables.senmer]\nx = 1\n[map]", "did you mean senmir?"),
        ("[map]", "tables.senmir = 1\n[map]", "line 4: tables.senmir: expected a table"),
    ],
)
def test_a_wrong_set_up_is_refused_and_writes_nothing(sh, old, new, says):
    assert says in sh.refused("new -", stdin=FORD.replace(old, new))
    assert list(Path().iterdir()) == []


def test_faults_above_do_not_hide_faults_below(sh):
    text = FORD.replace("\n\n[map]", "\nfog = 3\n[map]").replace("economy = 5", "economy = []")
    assert lines_at_fault(sh, "new -", text + "[options]\nnone-such = 1\n") == [3, 16, 21]


def test_the_faults_of_a_battle_file_have_their_lines(sh):
    sh.found(RIVALS)
    text = PLAIN.replace("[[sides]]", "[[Side]]").replace('"Bill"', '"Bil"')
    text = text.replace('stance = "offensive"', "stance = 3", 1).replace("casualties", "losses")
    assert lines_at_fault(sh, "battle -", text) == [11, 15, 18]
