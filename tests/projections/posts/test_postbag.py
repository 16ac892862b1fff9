"""`reports`: the public post, the private reports and the order forms, under every ruleset."""

import re
from pathlib import Path
from random import Random

import pytest

from ledger.access.access import Access
from ledger.files.found import template
from ledger.rulesets import built_in, mix_of
from projections.markup.formats import FORMATS
from tests.projections.posts.test_reports import HOSTILE
from tests.projections.test_secrets import FOG, play_secrets
from tests.support import CASES, FORD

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
    with Access(Path("campaign.db")).reading() as view:
        moment, mix = view.campaign.moment, view.mix
        bots = [layer.bot for layer in mix.layers if moment.step == 1]
        bots += [mix.battles.bot] if mix.battles else []
        posts = {}
        for id_ in view.campaign.seats:
            own, rng = view.narrowed(id_).now, Random(f"{moment}/{id_}")
            lines = (line for bot in bots for line in bot(own, own.game.kingdom(id_), rng))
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


@pytest.mark.parametrize("fog", ["false", "true"])
def test_a_turn_of_several_steps_has_mail_for_each(sh, fog):
    seats = "[kingdoms.Adam]\n[kingdoms.Bill]\n[kingdoms.Cara]"
    sh.found(f'name = "Plain"\nrules = ["yak"]\nfog = {fog}\n{seats}')
    sh("battle -", stdin="by-round = true\n" + (CASES / "plain.toml").read_text("utf-8"))
    checkpoints = [sh.json("resolve")["checkpoint"]]
    told = letters(sh)
    assert [who for who, kind in told if kind == "form"] == ["adam", "bill"]
    assert "Round 2 is to be fought at The Plain" in told["adam", "form"][0]
    assert sh.json("status")["kingdoms"][2]["orders"] == "not due"
    sh.post("adam", filled_in(told["adam", "form"][0], "luck second wind"))
    checkpoints.append(sh.json("resolve")["checkpoint"])
    assert Path(sh.json("reports")["folder"]).name == "turn-001-step-2"
    assert "secondwind" in letters(sh)["public", "report"][0]
    while sh.json("status")["turn"] == 1:
        checkpoints.append(sh.json("resolve")["checkpoint"])
    whole = letters(sh, "--turn", 1)
    assert all(checkpoint in whole["public", "report"][0] for checkpoint in checkpoints)
    assert "Step 2: luck second wind" in whole["adam", "report"][0]
    assert [who for who, kind in whole if kind == "form"] == ["adam", "bill", "cara"]


def test_a_round_with_no_orders_is_not_a_missed_turn(sh):
    sh.found('name = "Plain"\nrules = ["yak"]\n[kingdoms.Adam]\n[kingdoms.Bill]')
    sh("battle -", stdin="by-round = true\n" + (CASES / "plain.toml").read_text("utf-8"))
    sh.post("adam", "pass")
    assert "Step 1 of turn 1 is resolved" in sh("resolve")
    sh("resolve")
    assert [kingdom["missed"] for kingdom in sh.json("status")["kingdoms"]] == [0, 1]
