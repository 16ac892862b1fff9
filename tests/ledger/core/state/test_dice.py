import pytest

from ledger.core.base.errors import Refused
from ledger.core.state.dice import Dice, commitment, face, luck_word, pooled_luck
from tests.support import SEED, case


@pytest.mark.parametrize("vector", case("dice-vectors.json"), ids=lambda v: v["address"])
def test_vectors(vector):
    luck = pooled_luck({kingdom: luck_word(text) for kingdom, text in vector["luck_given"].items()})
    faces = [
        face(vector["seed"], luck, vector["address"], index, vector["sides"])
        for index in range(len(vector["faces"]))
    ]
    assert commitment(vector["seed"]) == vector["commitment"]
    assert luck == vector["luck"]
    assert faces == vector["faces"]


def test_a_high_roll_stays_high_on_a_larger_die():
    for number in range(200):
        small, large = (face(SEED, "", f"turn/1/{number}", 0, sides) for sides in (10, 100))
        assert (large - 1) // 10 + 1 == small


def test_entered_dice_must_fit_and_all_be_used():
    dice = Dice({}, "turn/1", entered=[6, 7, 1])
    assert dice.throw("public", "a", 0, 6) == 6
    with pytest.raises(Refused, match=r"7 was entered .* d6"):
        dice.throw("public", "a", 1, 6)
    with pytest.raises(Refused, match="too many dice"):
        dice.check_all_used()
