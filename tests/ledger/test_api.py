from fractions import Fraction

import pytest

import ledger
from ledger import Ledger, Refused, Verdict, Waiting
from tests.support import FORD, ROOT


def test_a_campaign_through_the_api(tmp_path):
    game = Ledger.found(tmp_path / "ford.db", FORD, seed="api")
    receipt = game.submit("Avalon", "claim D2\nattempt bribe the ferryman")
    game.adjust("Brim", "wealth", by=Fraction(1, 2), why="A clipped coin")
    with pytest.raises(Waiting) as waiting:
        game.resolve()
    [question] = waiting.value.questions
    game.answer(question, "He rows.", why="He is poor")
    checkpoint = game.resolve()

    assert game.resolve(turn=1) == checkpoint
    assert game.turn() == 2
    assert game.tracks("Avalon")["wealth"] == 13 + 13 - 11 - 5
    assert game.tracks("Brim")["wealth"] == Fraction(31, 2) + 15 - 9
    assert game.tracks("Brim", turn=0)["wealth"] == 15
    game.export(tmp_path / "public.jsonl")
    assert Ledger(tmp_path / "public.jsonl").verify(receipt, checkpoint) == Verdict(
        True, True, (), ()
    )


def test_bad_input_is_refused(tmp_path):
    game = Ledger.found(tmp_path / "ford.db", FORD)
    with pytest.raises(Refused, match=r"line 1: .*claim"):
        game.submit("Avalon", "clam D2")


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "developers" / "python-api.md").read_text(encoding="utf-8")
    methods = [name for name in vars(Ledger) if not name.startswith("_")]
    assert [name for name in (*ledger.__all__, *methods) if name not in manual] == []
