from ledger.core.base.rules import ORDERS
from ledger.core.kit.land import held_anywhere, one_place
from ledger.core.rulebook.slots import one_of
from ledger.core.state.game import Holding


class Farm(Holding, frozen=True):
    kind = "tests.farm/1"
    at: str

    @property
    def id(self):
        return self.at


def test_a_holding_is_found_on_any_kingdoms_sheet(clerk):
    crows = clerk.game.kingdom("crows")
    clerk.add(crows, Farm("d2"), ORDERS)
    assert held_anywhere(clerk.game, Farm, "d2") == (crows, Farm("d2"))
    assert held_anywhere(clerk.game, Farm, "d3") is None


def test_one_place_is_read_as_a_parcel_of_land_and_spelt_back():
    slot = one_place(one_of("place", {"old-ford": "Old Ford"}))
    assert slot.read("Old Ford") == ("old-ford",)
    assert slot.spell(("old-ford",)).strip('"') == "Old Ford"
    assert slot.most_words >= 2
