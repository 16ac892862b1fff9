"""Small freeform games, for Avalon and Brim, with no ledger behind them."""

import pytest

from ledger.core.base.errors import Refused
from ledger.core.events import outcomes
from ledger.core.events.envelope import facts, visible
from tests.support import Table

KINGDOMS = "[kingdoms.Avalon]\n[kingdoms.Brim]\n"


def set_up(definitions, kingdoms=KINGDOMS, rules=("freeform",), fog=False):
    head = f'name = "Own"\nrules = {list(rules)}\nfog = {str(fog).lower()}\n'
    return f"{head}{definitions}\n{kingdoms}"


def game(*written, dice=None, **keys):
    return Table(set_up(*written, **keys), dice)


def faults(*written, **keys):
    """Why a set-up is refused."""
    with pytest.raises(Refused) as refused:
        game(*written, **keys)
    return str(refused.value)


def told(judged, viewer="gm"):
    return [fact.text for _, fact in facts(visible(judged.events, viewer), outcomes.Told)]


def reasons(judged):
    return [failed.text for failed in judged.facts(outcomes.OrderFailed)]


def working(judged, kingdom, track):
    """The terms of each posting to a track."""
    posted = (each for each in judged.facts(outcomes.Posted, kingdom) if each.track == track)
    return [[(term.label, term.amount) for term in each.terms] for each in posted]
