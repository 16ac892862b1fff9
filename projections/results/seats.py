"""What a change of seat means for a kingdom's land, standing orders and battles."""

from ledger.core.base.names import counted, listed
from ledger.core.events import record
from ledger.core.rulebook.orders import StandingOrder
from ledger.rulings.rule import Ruling
from projections.markup.prose import Bullets, Item, Page

_FOUGHT = {
    "playing": "its player's orders",
    "paused": "its battle plan",
    "run-by-gm": "the orders that you submit for it",
}


def what_becomes(ruling: Ruling) -> Page:
    act = record.act_of(ruling.event)
    assert isinstance(act, record.Reseat | record.Retire)
    id_ = act.seat.id if isinstance(act, record.Reseat) else act.kingdom
    had, has = (len(s.game.kingdom(id_).all(StandingOrder)) for s in (ruling.before, ruling.after))
    battles = listed(each.name for each in ruling.before.game.battles if id_ in each.sides)
    if isinstance(act, record.Retire):
        heir = act.heir and ruling.after.game.kingdom(act.heir).name
        land = f"goes to {heir}" if heir else "belongs to nobody"
        fought = "ended, with the field left to the other side"
    else:
        land = "stays its own, and yields and costs as before"
        fought = f"fought on {_FOUGHT[act.seat.status]}"
    standing = f"{counted(has, 'goes', 'go')} on" if has else f"{had} stopped" if had else "none"
    lines = [
        f"Land: {land}.",
        f"Standing orders: {standing}.",
        f"Battles: {battles}: {fought}." if battles else "Battles: none is open.",
    ]
    return [Bullets([Item(line) for line in lines])]
