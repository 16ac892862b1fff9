"""A small world whose sums are easy to do by hand.

Avalon and Brim each own eleven plains with a city: Economy 11 x 2 + 4 = 26, and Military 11.
"""

from ledger.core.events import outcomes
from ledger.core.events.envelope import facts, visible
from tests.support import Table

_WORLD = """
name = "Gent"
rules = ["fko"]
fog = {fog}
{top}
[map]
#        ABCDEFGHIJKLMN
rows = ["pppppprppppppp",
        "pppppprppppppp",
        "pppppprppppppp",
        "pppppprppppppp",
        "pppppppppppppp",
        "hmfjpppppppppp",
        "pppppppppppppp",
        "ssssssssssssss"]
{map}
[kingdoms.Avalon]
race = "{race}"
capital = {{ name = "Camelot", at = "C3", squares = "B2, C2, D2, A3, B3, D3, E3, B4, C4, D4" }}
{avalon}
[kingdoms.Brim]
race = "half-orc"
capital = {{ name = "Highgate", at = "L3", squares = "K2, L2, M2, J3, K3, M3, N3, K4, L4, M4" }}
{brim}
{more}
"""
CAMPAIGN = 'mode = "campaign"'


def world(race="human", fog=True, **parts):
    blank = dict.fromkeys(("top", "map", "avalon", "brim", "more"), "")
    return _WORLD.format(race=race, fog=str(fog).lower(), **blank | parts)


class Gent(Table):
    """No event or blessing comes unless a test loads the dice for it."""

    def __init__(self, dice=None, **parts):
        super().__init__(world(**parts), dice)

    def turn(self, answers=None, dice=None, **posts):
        quiet = {"/chance": 20, "/blessing": 100}
        dice = (dice or {}) | {key: face for key, face in quiet.items() if key not in (dice or {})}
        return super().turn(answers, dice, **posts)

    def figure(self, name, kingdom="avalon"):
        return next(each for each in self.scope.figures(self[kingdom]) if each.name == name)


def reasons(judged):
    return [failed.text for failed in judged.facts(outcomes.OrderFailed)]


def heard(judged, viewer):
    """Every sentence of a step that reaches one viewer."""
    return " ".join(getattr(event.fact, "text", "") for event in visible(judged.events, viewer))


def terms(judged, track, rule, kingdom="avalon"):
    return {
        term.label: term.amount
        for event, posted in facts(judged.events, outcomes.Posted)
        if (event.kingdom, posted.track, event.rule) == (kingdom, track, f"fko.{rule}")
        for term in posted.terms
    }


def moved(judged, track, rule, kingdom="avalon"):
    return sum(amount for id_, amount in judged.postings(kingdom, track) if id_ == f"fko.{rule}")
