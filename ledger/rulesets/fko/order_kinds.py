"""The kinds of order, as a month takes them, and the kind of decree that chapters share."""

from ledger.core.rulebook.actions import Action, Decree
from ledger.core.rulebook.clerk import Clerk


class Decision(Action[Clerk], frozen=True):
    """An order that changes a kingdom's policy, before the turn's income comes in."""


class TraitChoice(Action[Clerk], frozen=True):
    """An order that changes a people's traits."""


class Governing(Action[Clerk], frozen=True):
    """An order that spends or uses what a kingdom has, once its income is in."""


class WarOrder(Action[Clerk], frozen=True):
    """An order for a kingdom's king, armies or wizards, carried out before anyone marches."""


class RealmDecree(Decree, frozen=True):
    """A decree after which every kingdom's map is brought up to date."""
