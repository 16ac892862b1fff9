"""The GM's own rulings, and the words that they and the players' orders may use."""

from ledger.core.rulebook import slots
from ledger.core.rulebook.clerk import Clerk
from ledger.core.rulebook.grammar import Deed, Form, Vocabulary
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.freeform import atlas
from ledger.rulesets.freeform.book import book_of
from ledger.rulesets.freeform.effects import Occasion, draw


class RollOn(Deed, frozen=True):
    """Roll on one of the set-up's random tables, and apply the row."""

    verb = "freeform.roll"
    random: str
    realm: str


class Grant(Deed, frozen=True):
    """Give a place of the map to a kingdom, whoever holds it."""

    verb = "freeform.grant"
    locality: str
    realm: str


ROLL_ON = Form(RollOn, "roll [on] <random> for <realm>", example="roll fortune for Avalon")
GRANT = Form(Grant, "grant <locality> to <realm>", example="grant Ford to Avalon")


def words(scope: Scope, _: Kingdom | None) -> Vocabulary:
    book = book_of(scope)
    kingdom = slots.one_of("kingdom", {each.id: each.name for each in scope.game.kingdoms})
    blanks = {
        f"{id_}.{name}": blank.slot(name, kingdom)
        for id_, order in book.orders.items()
        for name, blank in order.form.blanks.items()
    }
    tables = slots.one_of("random table", {id_: id_ for id_ in book.random})
    return blanks | {"random": tables, "locality": atlas.place_slot(scope)}


def apply(clerk: Clerk, deed: Deed) -> None:
    match deed:
        case RollOn(random=table, realm=realm):
            draw(clerk, clerk.game.kingdom(realm), table, Occasion(realm, asks=False))
        case Grant(locality=place, realm=realm):
            atlas.hand_over(clerk, clerk.game.kingdom(realm), place)
