"""One kingdom at one moment of a turn: what most of the rules are handed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from ledger.core.base.names import slug, title
from ledger.core.base.rules import Impossible, Rule
from ledger.core.rulebook.clerk import Clerk, Given
from ledger.core.rulebook.grammar import Deed
from ledger.core.rulebook.questions import WHAT_HAPPENS, Takes
from ledger.core.state.game import Holding, Kingdom
from ledger.rulesets.kingdoms import rules
from ledger.rulesets.kingdoms.almanac import A_DAY, Almanac
from ledger.rulesets.kingdoms.atlas import Member
from ledger.rulesets.kingdoms.holdings import Character, Company
from ledger.rulesets.kingdoms.tables import Tables, row_at, sides


@dataclass(frozen=True)
class Scene:
    clerk: Clerk
    kingdom: Kingdom
    now: int
    done: Counter[tuple[str, str]] = field(default_factory=Counter)  # in the whole step
    secret: bool = False

    @property
    def tables(self) -> Tables:
        return self.clerk.tables(Tables)

    @cached_property
    def almanac(self) -> Almanac:
        return Almanac(self.clerk)

    @property
    def day(self) -> int:
        """Counted from the first of the calendar, to tell one day's dice from another's."""
        return self.now // A_DAY + 1

    @contextmanager
    def carrying_out(self, given: Given[Deed]) -> Iterator["Scene"]:
        with self.clerk.carrying_out(given):
            yield replace(self, kingdom=given.kingdom, secret=given.secret)

    def because_of(self, holding: Holding, field_: str = "") -> AbstractContextManager[None]:
        return self.clerk.because(self.kingdom.origin(holding, field_))

    # An answer may come with rulings, so people are looked up again after every question.

    def member(self, ref: str) -> Member:
        """By the id of the holding, which an order puts after its kingdom's."""
        id_ = ref.rpartition("/")[2]
        found = self.kingdom.get(Character, id_) or self.kingdom.get(Company, id_)
        if found is None:
            name = title(id_.partition("-")[2])
            raise Impossible(rules.IN_PLAY, f"{self.kingdom.name} has nobody called {name}.")
        return found

    def character(self, ref: str, in_play: bool = True) -> Character:
        found = self.member(ref)
        assert isinstance(found, Character)
        if found.fate and in_play:
            raise Impossible(rules.IN_PLAY, f"{found.name} is {found.fate}.")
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
        """`on` is what the answer rests on, if the key does not say it all."""
        return self.clerk.ask(self.kingdom, key, rule, text, takes, on)

    def is_first(self, deed: str) -> bool:
        """Count one more of something that the kingdom does."""
        self.done[self.kingdom.id, deed] += 1
        return self.done[self.kingdom.id, deed] == 1

    def roll(self, dice: str, address: str, rule: Rule, text: str) -> int:
        if dice.isdecimal():
            return int(dice)
        address = f"{self.kingdom.id}/{'secret/' * self.secret}{address}"
        if not self.is_first(address):
            address += f"/{self.done[self.kingdom.id, address]}"
        return self.clerk.roll(dice, address, rule, text, self.kingdom).total

    def roll_on(self, rows: Mapping[str, int], address: str, rule: Rule, text: str) -> str:
        return row_at(rows, self.roll(f"d{sides(rows)}", address, rule, text))

    def draw(self, list_: str, key: str, rule: Rule, question: str, default: str) -> str:
        """From a list of the base game if the GM has supplied it, and otherwise from the GM."""
        entries = self.tables.lists.get(list_)
        if not entries:
            return self.ask(key, rule, question, Takes("text", default), on=list_)
        what = f"encounters in {title(list_)}" if list_ in self.tables.biomes else list_
        text = f"From the GM's list of {what}"
        return entries[self.roll(f"d{len(entries)}", f"{list_}/{slug(key)}", rule, text) - 1]
