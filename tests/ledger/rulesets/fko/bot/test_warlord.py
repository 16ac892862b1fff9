"""The bot's orders for its armies, on the map and in battle."""

from random import Random

import pytest

from ledger.core.events import outcomes
from ledger.rulesets.fko.bot import captain, warlord
from tests.ledger.rulesets.fko.marches import (
    BY_ROUND,
    MACHINES,
    RICH,
    WAR,
    Marches,
    Skirmish,
    before_a_fortress,
    foot,
    host,
)


@pytest.mark.parametrize(("fog", "top"), [(True, ""), (False, BY_ROUND)])
def test_bots_with_armies_go_to_war(fog, top):
    spells = 'spells = { Zap = "damage 20", Valor = "bab 1, 200 targets" }\n'
    wizard = ', wizards = { Merlin = "sp 60" }'
    table = Marches(
        fog=fog,
        top=top,
        avalon=RICH + spells + host("200 Foot", more=wizard),
        brim=host("150 Foot", "L3"),
    )
    if fog:
        table.decree("reveal L3 to Avalon")
    rng, fought = Random(1), []
    for _ in range(30):
        bots = [layer.bot for layer in table.mix.layers if table.moment.step == 1]
        posts = {}
        for id_ in ("avalon", "brim"):
            scope = table.seen_by(id_)
            lines = (
                n
                for bot in (*bots, table.mix.battles.bot)
                for n in bot(scope, scope.game.kingdom(id_), rng)
            )
            posts[id_] = "\n".join(lines) or "pass"
        fought += table.turn(**posts).facts(outcomes.BattleEnded)
    assert fought


def bot_lines(table, bot, tries=60):
    scope, rng = table.seen_by("avalon"), Random(1)
    return {line for _ in range(tries) for line in bot(scope, scope.game.kingdom("avalon"), rng)}


def test_a_bot_gives_each_battle_order_that_its_units_can_follow():
    ours = f"{foot('K35')}, {foot('A35', more=', ranged = 0')}"
    skirmish = Skirmish(ours, ground='ground = "forest A30:AP44"')
    verbs = {
        line.split()[2] for line in bot_lines(skirmish, captain.command, 300) if "unit" in line
    }
    assert verbs == {"attack", "charge", "shoot", "hold", "sneak", "form", "move", "resume"}


def test_a_bot_batters_a_fortress():
    table = before_a_fortress()
    table.turn(avalon=WAR)
    assert "batter fortress with Host" in bot_lines(table, warlord.campaign, 1)


def test_a_bot_may_raze_a_distant_conquest():
    table = Marches(avalon=RICH + host("50 Foot, 1 catapult", "L3"), more=MACHINES)
    table.turn(avalon=WAR)
    assert "raze L3" in bot_lines(table, warlord.campaign)


def test_a_bot_ferries_marines():
    fleet = host("1 galley", "C8", name="Fleet").removesuffix("]\n")
    both = fleet + ', { name = "Host", at = "C7", units = "50 Foot" }]\n'
    stock = "stock = { standard-production = 125, wealth = 50 }\n"
    table = Marches(avalon=stock + both, more=MACHINES)
    table.decree("grant C7 to Avalon")
    table.turn(avalon="build harbor at C7")
    for wanted in ("transfer", "merge", "land"):
        lines = bot_lines(table, warlord.campaign)
        line = min(line for line in lines if line.startswith(wanted) and "Marines" in line)
        assert table.turn(avalon=line).failures == []
    assert table.units("marines") == ["3 Foot"]
