"""The form of an order that the set-up defines, which is made from the tables in force."""

from collections.abc import Mapping
from fractions import Fraction

from ledger.core.base.amounts import exact
from ledger.core.rulebook.grammar import Form
from ledger.rulesets.freeform.book.definitions import OwnOrder
from ledger.rulesets.freeform.play.house_orders import HouseOrder


class HouseForm(Form):
    """A form whose slots are named `order.blank`, since all forms share one vocabulary."""

    def __init__(self, order: OwnOrder) -> None:
        self.order = order
        pattern = " ".join(order.phrasing.words).replace("<", f"<{order.id}.")
        super().__init__(HouseOrder, pattern, example=order.phrasing.example)

    def deed(self, values: Mapping[str, object]) -> HouseOrder:
        id_, names = self.order.id, self.order.phrasing.blanks
        return HouseOrder(id_, {name: _stored(values[f"{id_}.{name}"]) for name in names})

    @property
    def usage(self) -> str:
        return self.order.phrasing.usage

    @property
    def help(self) -> str:
        return self.order.about


def _stored(value: object) -> str:
    return str(exact(value) if isinstance(value, Fraction) else value)
