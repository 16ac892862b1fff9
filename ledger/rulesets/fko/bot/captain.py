"""A bot's orders in a battle that goes by round."""

from collections.abc import Iterator

from ledger.core.kit.battles import open_battles_of
from ledger.core.kit.bots import sometimes
from ledger.core.rulebook.contract import Randomness
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Kingdom
from ledger.rulesets.fko.battle import blows, spell_choice, stealth
from ledger.rulesets.fko.battle.field import Field
from ledger.rulesets.fko.holdings.battle import Troop


def command(scope: Scope, kingdom: Kingdom, rng: Randomness) -> Iterator[str]:
    """Give a unit an order now and then, and otherwise trust to the plan."""
    for fought in open_battles_of(scope, kingdom):
        field = Field(scope, fought)
        side = field.side(kingdom.id)
        own = [troop for troop in field.standing(kingdom.id) if not troop.led]
        if not (side.commanded and own) or side.withdrawn:
            continue
        if side.morale < -60 and field.headcount(kingdom.id) < field.headcount(
            field.enemy(kingdom.id)
        ):
            yield f"withdraw from {fought.id}"
        elif not fought.round and sometimes(rng, 0.3):
            yield f"intimidate in {fought.id}"
        elif sometimes(rng, 0.5):
            troop = rng.choice(own)
            yield f"unit {troop.number} {rng.choice(_biddings(field, troop))} in {fought.id}"


def _biddings(field: Field, troop: Troop) -> list[str]:
    if choice := spell_choice.best_spell(field, troop, may_move=True):
        marks = ", ".join(str(target.number) for target in choice.targets)
        if any(target.side != troop.side for target in choice.targets):
            marks = f"enemy {marks}"
        cast = f'cast "{choice.spell.name}"'
        return [f"{cast} on {marks}" if marks else cast]
    biddings = ["resume"]
    if troop.profile.role == "soldiers":
        ways = ("attack", "charge" if troop.profile.ranged is None else "shoot")
        seen = [foe.number for foe in field.foes(troop) if not foe.hidden]
        biddings += [f"{way} {number}" for way in ways for number in seen]
        if field.land.cover(troop) or blows.engaged(field, troop):
            biddings.append("hold")
        if not troop.hidden and not stealth.exposed(field, troop):
            biddings.append("sneak")
        if not field.battle.round:
            biddings += ["form tight", "form loose", f"move to {troop.box}"]
            if troop.count > 100:
                biddings.append(f"split {troop.count // 2}")
    return biddings
