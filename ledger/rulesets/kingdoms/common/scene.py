"""One kingdom at one moment of a turn: what most of the rules are handed."""

from collections import Counter
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property

from ledger.core.base.errors import Bug
from ledger.core.base.names import slug, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.actions import Action
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.questions import NO, WHAT_HAPPENS, YES, Takes
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.common.almanac import A_DAY, Almanac, clock
from ledger.rulesets.kingdoms.holdings import Character, Company, Member
from ledger.rulesets.kingdoms.tables import Tables, row_at, sides

YES_UNLESS_NO = Takes("choice", YES, (YES, NO))


def check_in_play(who: Character) -> None:
    if who.fate:
        raise Impossible(rules.IN_PLAY, f"{who.name} is {who.fate}.")


@dataclass(frozen=True)
class Scene:
    clerk: Clerk
    kingdom: Kingdom
    now: int
    done: Counter[tuple[str, str]] = field(default_factory=Counter)  # in the whole step
    secret: bool = False  # whether the order in hand is
    lifestep: int = 0  # the number, in its skip, of the lifestep that is being ended

    @staticmethod
    def at_present(clerk: Clerk, kingdom: Kingdom) -> "Scene":
        """The scene at the time that the world's clock shows."""
        return Scene(clerk, kingdom, clock(clerk).now)

    @property
    def tables(self) -> Tables:
        return self.clerk.tables(Tables)

    @cached_property
    def almanac(self) -> Almanac:
        return Almanac(self.clerk)

    @property
    def day(self) -> int:
        """The day's number since the calendar began, to tell one day's dice from another's."""
        return self.now // A_DAY + 1

    def carry_out(self, given: Given[Action["Scene"]]) -> None:
        """Carry out one of the kingdom's orders, or record why it cannot be."""
        with self.clerk.carrying_out(given):
            given.deed.carry_out(replace(self, secret=given.secret), given.kingdom)

    def because_of(self, holding: Holding, field_: str = "") -> AbstractContextManager[None]:
        return self.clerk.because(self.kingdom.origin(holding, field_))

    # An answer may come with rulings, so people are looked up again after every question.

    def member(self, ref: str) -> Member:
        """A character or company by its id, before which an order puts its kingdom's."""
        id_ = ref.rpartition("/")[2]
        found = self.kingdom.get(Character, id_) or self.kingdom.get(Company, id_)
        if found is None:
            name = title(id_.partition("-")[2])
            raise Impossible(rules.IN_PLAY, f"{self.kingdom.name} has nobody called {name}.")
        return found

    def character(self, ref: str, in_play: bool = True) -> Character:
        found = self.member(ref)
        if not isinstance(found, Character):
            raise Bug(f"{ref} is not a character")
        if in_play:
            check_in_play(found)
        return found

    def bearer(self, id_: str, omen: str) -> Character | None:
        found = self.kingdom.get(Character, id_)
        return found if found and found.bears(omen, self.now) else None

    def tell(self, rule: Rule, text: str) -> None:
        self.clerk.tell(self.kingdom, rule, text)

    def change(self, holding: Holding, rule: Rule, text: str = "") -> None:
        self.clerk.change(self.kingdom, holding, rule, text)

    def ask(
        self, key: str, rule: Rule, text: str, takes: Takes = WHAT_HAPPENS, on: object = ""
    ) -> str:
        """Ask the GM. `on` is what the answer rests on, if the key does not say it all."""
        return self.clerk.ask(self.kingdom, key, rule, text, takes, on)

    def count(self, deed: str) -> int:
        """Count one more of something that the kingdom does, and give the number in this step."""
        self.done[self.kingdom.id, deed] += 1
        return self.done[self.kingdom.id, deed]

    def has_done(self, deed: str) -> bool:
        return self.done[self.kingdom.id, deed] > 0

    def roll(self, dice: str, address: str, rule: Rule, text: str) -> int:
        """Roll for the kingdom. An address that is used again is numbered from 2."""
        if dice.isdecimal():
            return int(dice)
        roller = f"{self.kingdom.id}/secret" if self.secret else self.kingdom.id
        address = f"{roller}/{address}"
        if (uses := self.count(address)) > 1:
            address += f"/{uses}"
        return self.clerk.roll(dice, address, rule, text, self.kingdom).total

    def roll_on(self, rows: Mapping[str, int], address: str, rule: Rule, text: str) -> str:
        return row_at(rows, self.roll(f"d{sides(rows)}", address, rule, text))

    def draw(self, list_: str, key: str, rule: Rule, question: str, default: str) -> str:
        """Roll on a list of the base game if the GM has supplied it, and otherwise ask the GM."""
        entries = self.tables.lists.get(list_)
        if not entries:
            return self.ask(key, rule, question, Takes("text", default), on=list_)
        what = f"encounters in {title(list_)}" if list_ in self.tables.biomes else list_
        text = f"From the GM's list of {what}"
        return entries[self.roll(f"d{len(entries)}", f"{list_}/{slug(key)}", rule, text) - 1]
