"""Three kingdoms, alike in all but their place, round the free squares D2 and D3.

       B          C          D          E
    1             Saltmarch  Saltmarch  Saltmarch
    2  contested  Avalon     .          Brim
    3  natives    Avalon     .          Brim
    4                        Corrow
    5                        Corrow

Each starts with 11 Wealth and breaks even: 1 + 5 x 2 comes in, and 2 + 6 + 3 goes out.
Its caps are Troops 3, Prestige 6, Piety 4, Crime 8 and Unrest 12.
"""

from ledger.core.base.names import slug
from ledger.core.events import outcomes
from ledger.core.events.envelope import facts, visible
from ledger.rulesets.senmir.holdings import Land, Settlement
from tests.support import Table

NAMES = ("Avalon", "Brim", "Corrow")
_SEATS = (
    ("C2", "C3", "Camelot", "Mill End"),
    ("E2", "E3", "Highgate", "Ford"),
    ("D4", "D5", "Candle", "Quay"),
)
_WORLD = """
[map]
size = "8x6"
natives = { B3 = "the reed folk" }
contested = ["B2"]

[npcs.Saltmarch]
squares = ["C1", "D1", "E1"]
stock = { grain = 30, stone = 5 }
wants = ["timber"]
"""
_KINGDOM = """
[kingdoms.{name}]
attributes = {{ stability = 4, economy = 1, negotiation = 2, military = 3, intrigue = 2, religion = 4 }}
squares = ["{0}", "{1}"]
capital = {{ name = "{2}", at = "{0}" }}
settlements = [{{ name = "{3}", level = "village", at = "{1}" }}]
stock = {{ timber = 10, iron = 10 }}
"""  # noqa: E501


def set_up(more="", fog=False, names=NAMES):
    """`more` is TOML for the top level, such as `options.adjacency = 8`."""
    head = f'name = "Three Crowns"\nrules = ["senmir"]\nfog = {str(fog).lower()}\n{more}\n'
    seats = (_KINGDOM.format(*seat, name=name) for seat, name in zip(_SEATS, names, strict=True))
    return head + _WORLD + "".join(seats)


def crowns(more="", fog=False, names=NAMES, **wealth):
    table = Table(set_up(more, fog, names))
    for kingdom, amount in wealth.items():
        table.adjust(kingdom, wealth=amount - 11)
    return table


def lots(*names):
    """Dice by which these kingdoms win every roll between rivals, in this order."""
    return {f"/1/{slug(name)}": 20 - place for place, name in enumerate(names)}


def squares(kingdom):
    return {land.at for land in kingdom.all(Land)}


def settlement(kingdom, name):
    return next(each for each in kingdom.all(Settlement) if each.name == name)


def reasons(judged):
    return [failure.text for failure in judged.facts(outcomes.OrderFailed)]


def rolls(judged, viewer="gm"):
    rolled = facts(visible(judged.events, viewer), outcomes.Rolled)
    return {roll.address: roll.total for _, roll in rolled}


def story(judged, viewer):
    """All that a viewer is shown of a step, but for the events' ids."""
    shown = visible(judged.events, viewer)
    return [(event.stream, event.rule, event.fact, len(event.causes)) for event in shown]
