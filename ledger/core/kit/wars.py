"""Who is at war with whom. A war is known to everyone, fog or no fog."""

from ledger.core.base.audience import EVERYONE
from ledger.core.base.rules import Rule
from ledger.core.base.wording import Prose
from ledger.core.rulebook.clerk import Clerk
from ledger.core.state.game import Game, Holding, Kingdom


class War(Holding, frozen=True):
    kind = "core.war/1"
    attacker: str
    defender: str
    since: int
    name: Prose

    @property
    def id(self) -> str:
        return _war_id(self.attacker, self.defender)

    @property
    def parties(self) -> tuple[str, ...]:
        return self.attacker, self.defender

    def __str__(self) -> str:
        return f"{self.name}, since turn {self.since}"


def _war_id(*sides: str) -> str:
    return "war-" + "--".join(sorted(sides))


def war_between(game: Game, one: str, other: str) -> War | None:
    return game.world.get(War, _war_id(one, other))


def wars_of(game: Game, kingdom: str) -> list[War]:
    return [war for war in game.world.all(War) if kingdom in war.parties]


def begin_war(clerk: Clerk, attacker: Kingdom, defender: Kingdom, rule: Rule) -> None:
    """Put two kingdoms at war, unless they are already."""
    if not war_between(clerk.game, attacker.id, defender.id):
        name = f"The war of {attacker.name} on {defender.name}"
        text = f"{attacker.name} is at war with {defender.name}."
        war = War(attacker.id, defender.id, clerk.turn, name)
        clerk.add(clerk.game.world, war, rule, text, to=EVERYONE)
