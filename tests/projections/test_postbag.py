"""`reports`: the public post, the private reports and the order forms, under every ruleset."""

import re
from pathlib import Path
from random import Random

import pytest

from ledger.found import template
from ledger.rulesets import built_in, mix_of
from ledger.view import reading
from projections.markup import FORMATS
from tests.projections.test_reports import HOSTILE
from tests.projections.test_secrets import FOG, play_secrets
from tests.support import FORD

REALMS = [name for name in built_in() if mix_of([name]).realm]
MIXES = [[name] for name in built_in()]
MIXES += [[name, "yak"] for name in ("senmir", "kingdoms") if name in REALMS]


def letters(sh, *options):
    """The parts of each, by its audience and its kind."""
    return {
        (letter["audience"], letter["kind"]): [Path(f).read_text("utf-8") for f in letter["files"]]
        for letter in sh.json("reports", *options)["letters"]
    }


def bots_posts():
    with reading(Path("campaign.db")) as view:
        moment, mix = view.campaign.moment, view.mix
        bots = [layer.bot for layer in mix.layers if moment.step == 1]
        bots += [mix.battles.bot] if mix.battles else []
        posts = {}
        for id_ in view.campaign.seats:
            own, whim = view.narrowed(id_).now, Random(f"{moment}/{id_}")
            lines = (line for bot in bots for line in bot(own, own.game.kingdom(id_), whim))
            posts[id_] = "\n".join(lines) or "pass"
    return posts


def filled_in(form, orders):
    return re.sub(r"(?=\[\u200b?/orders\])", lambda _: f"{orders}\n", form, count=1)


@pytest.mark.parametrize("fog", [False, True], ids=["open", "fog"])
@pytest.mark.parametrize("rules", MIXES, ids="+".join)
def test_any_rules_can_be_played_from_their_forms(sh, rules, fog):
    setup = template(rules)
    sh.found(re.sub(r"(?m)^fog = \w+", "fog = true", setup) if fog else setup)
    for format_ in FORMATS[1:]:
        forms, recorded = letters(sh, "--format", format_), {}
        for kingdom, post in bots_posts().items():
            if form := forms.get((kingdom, "form")):
                pasted = filled_in("\n".join(form), post)
                done = recorded[kingdom] = sh.json("submit", kingdom, "-", stdin=pasted)
                assert done["orders"] == sh.json("check", kingdom, "-", stdin=post)["orders"]
        checkpoint = sh.json("resolve --defaults")["checkpoint"]
        told = {key: text for key, [text] in letters(sh).items()}
        assert recorded
        assert checkpoint in told["public", "report"]
        for kingdom, done in recorded.items():
            assert done["receipt"] in told["public", "report"]
            assert all(order in told[kingdom, "report"] for order in done["orders"])


@pytest.mark.parametrize("setup", [FORD, FOG], ids=["open", "fog"])
def test_no_letter_holds_anothers_secret(sh, setup):
    markers = play_secrets(sh, setup)
    told = letters(sh)
    for (viewer, _), [text] in told.items():
        assert [m for m, readers in markers.items() if m in text and viewer not in readers] == []
    assert "answermarker" in told["avalon", "report"][0]
    assert "notemarker" in told["brim", "report"][0]
    assert "standingmarker" in told["brim", "form"][0]
    assert ("Camelot" in told["public", "report"][0]) == (setup is FORD)


def test_a_form_that_comes_back_blank_gives_no_orders(ford):
    ford.post("avalon", "every turn raise 1 troop")
    ford("resolve")
    [form] = letters(ford)["avalon", "form"]
    assert "holds no orders" in ford.refused("submit avalon -", stdin=form)


def test_an_earlier_turn_has_reports_and_no_forms(ford_played):
    told = letters(ford_played, "--turn", 1)
    assert {kind for _, kind in told} == {"report"}
    assert "Wealth 6 (-7)" in told["avalon", "report"][0]


def test_discord_pieces_fit_ping_nobody_and_leave_no_stale_piece(sh):
    sh.found(FORD.replace("kingdoms.Brim", f'kingdoms."{HOSTILE}"'))
    sh("rule note", "A long year. " * 400)
    sh("resolve")
    stale = Path("reports/turn-001/public.19.md")
    stale.parent.mkdir(parents=True)
    stale.write_text("from an earlier run")
    told = letters(sh, "--format", "discord")
    assert len(told["public", "report"]) > 2
    assert not stale.exists()
    for part in (part for parts in told.values() for part in parts):
        assert len(part) <= 2000
        assert "@everyone" not in part
        assert part.count("```") % 2 == 0
