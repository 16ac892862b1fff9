"""Opening, fighting and ending a battle, whichever rules decide the blows."""

from ledger.core import outcomes
from ledger.core.audience import EVERYONE
from ledger.core.clerk import Clerk
from ledger.core.contract import Battles
from ledger.core.errors import Refused
from ledger.core.events import WORLD
from ledger.core.game import Battle
from ledger.core.mix import Mix
from ledger.core.record import Muster
from ledger.core.rules import FREE_BATTLE, Rule
from ledger.core.shapes import fit

# A battle that goes on longer than this is left open for the GM.
MOST_ROUNDS_AT_ONCE = 2_000


def battle_rules(mix: Mix) -> Battles:
    if mix.battles is None:
        raise Refused(f"the rules of this campaign ({', '.join(mix.rulesets)}) have no battles")
    return mix.battles


def open_battle(clerk: Clerk, id_: str, muster: Muster) -> Battle:
    rules = battle_rules(clerk.mix)
    opened = outcomes.BattleOpened(muster.name, tuple(muster.sides))
    clerk.write(opened, f"battle/{id_}", EVERYONE, FREE_BATTLE)
    clerk.write(outcomes.BattleListed(id_, open=True), WORLD, EVERYONE, FREE_BATTLE)
    battle = clerk.game.battle(id_)
    sides = {kingdom: fit(side, rules.side) for kingdom, side in muster.sides.items()}
    rules.muster(clerk, battle, fit(muster.ground, rules.ground), sides)
    return battle


def fight(clerk: Clerk, battle: Battle) -> None:
    """Fight on until it is over, or the entered dice run out."""
    last_round = battle.round + MOST_ROUNDS_AT_ONCE
    while not (battle.over or clerk.dice.spent or battle.round >= last_round):
        with clerk.because():
            battle_rules(clerk.mix).advance(clerk, battle)


def end_battle(clerk: Clerk, battle: Battle, winner: str | None, rule: Rule) -> None:
    result = f"{clerk.game.kingdom(winner).name} holds the field" if winner else "Nobody wins"
    ended = outcomes.BattleEnded(winner, f"{result} at {battle.name}.")
    clerk.write(ended, battle.stream, battle.audience, rule)
    clerk.write(outcomes.BattleListed(battle.id, open=False), WORLD, battle.audience, rule)
