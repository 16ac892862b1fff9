"""Two campaigns that differ only in others' secrets must give a player the very same answers."""

import re
import shutil
from fractions import Fraction
from random import Random

import pytest

from ledger.access.access import Access
from ledger.access.draft import drafting
from ledger.core.base import rules
from ledger.core.base.amounts import term
from ledger.core.base.audience import GM_ONLY, sees
from ledger.core.base.errors import Refused
from ledger.core.base.text import Text
from ledger.core.events.codec import to_json
from ledger.core.events.outcomes import HoldingRemoved, Posted
from ledger.core.events.record import Note, Ruled
from ledger.core.rulebook.grammar import verbs
from ledger.files.found import found
from ledger.orders.check import check
from ledger.orders.submit import Filing, submit
from ledger.rulesets import built_in
from ledger.rulings.dispute import raise_dispute
from ledger.simulation import bots
from ledger.simulation.simulate import Simulation, sample
from ledger.turns.status import status
from projections.telling.sheet import show
from tests.repeatable.plugin import seeded

PLAYER, RIVAL = "ashford", "bramford"
PLOT = "secret attempt poison the well at dawn"
MIXES = [*built_in(), "senmir yak", "kingdoms yak", "freeform yak"]


def bots_post(access, kingdom, seed):
    with access.reading(kingdom) as view:
        own = view.now
        return bots.post(own, own.game.kingdom(kingdom), view.campaign.moment, Random(seed))


def posts_to_try(access):
    """The player's own orders, the rival's, some that name the rival's things, and bad ones."""
    own, rivals = bots_post(access, PLAYER, 1), bots_post(access, RIVAL, 2)
    lines = dict.fromkeys(
        line for seed in range(3) for line in bots_post(access, RIVAL, seed).splitlines()
    )
    with access.reading() as view:
        examples = "\n".join(form.example for form in view.now.forms)
        held = view.game().kingdom(RIVAL).holdings.values()
        names = [each.fields["name"] for each in held if "name" in each.fields][:4]
        naming = [f"{verb} {name}" for name in names for verb in verbs(view.now.forms)]
    lines |= dict.fromkeys(naming)
    upgrades = [f"upgrade {name}" for name in names[:1]]
    misspelt = "\n".join(line[:-2] + "x" + line[-1] for line in lines)
    headed = f"Bramford's orders\n[orders]\n{own}\n[/orders]"
    return [
        own,
        rivals,
        *list(lines)[:4],
        *upgrades,
        "\n".join(lines),
        misspelt,
        examples,
        headed,
        PLOT,
        "clam D2",
    ]


def keep_secrets(access, plot, key, tampered):
    """Have the rival post, and the GM rule in secret. Returns the id of that ruling."""
    submit(access, RIVAL, Text(plot, "the post"), Filing(key=key, tried=False))
    with drafting(access) as draft:
        ruling = draft.record(Ruled("GM", plot, Note(plot)), GM_ONLY, rules.RULING)
        if tampered:
            draft.add(changes_to_all_that_is_hidden(draft))
        draft.seal()
    return ruling.id


def changes_to_all_that_is_hidden(draft):
    def outcome(fact, holder, audience):
        return draft.stamper.write(fact, holder.stream, audience, rules.RULING.id)

    game = draft.scope.game
    for holder in (game.world, *game.kingdoms):
        for id_, held in holder.holdings.items():
            if not sees(PLAYER, held.audience):
                yield outcome(HoldingRemoved(id_, ""), holder, held.audience)
    for kingdom in game.kingdoms:
        for track in kingdom.tracks:
            if not sees(PLAYER, readers := draft.scope.tracks[track].readers(kingdom)):
                yield outcome(Posted(track, Fraction(7), (term("", 7),), ""), kingdom, readers)


def answers(access, posts, secret_event):
    """Every result and refusal, as JSON. Hashes are masked, since they cover the secrets."""

    def read(call):
        with access.reading() as view:
            return call(view)

    calls = [lambda: read(status), lambda: read(lambda view: show(view, PLAYER, None)[0])]
    for post in posts:
        calls.append(lambda post=post: check(access, PLAYER, post))
        calls.append(lambda post=post: submit(access, PLAYER, Text(post, "the post")))
    calls.append(lambda: submit(access, PLAYER, Text("pass", "-"), Filing(adds=True, key="first")))
    calls.append(lambda: raise_dispute(access, secret_event, PLAYER, "Foul!", private=False))
    told = []
    with seeded("the same throwaway dice"):
        for call in calls:
            try:
                answer = call()
            except Refused as no:
                answer = {"refused": no.code, "why": no.message, "hint": no.hint, "at": no.problems}
            told.append(to_json(answer).decode())
    return told


def masked(told):
    return [re.sub(r"[0-9a-f]{64}", "HASH", each) for each in told]


def twins(folder, mix, fog):
    """The two campaigns, the posts to try in them, and an event that only the first has."""
    one, other = folder / "one.db", folder / "other.db"
    found(one, sample(mix.split(), 3, fog, {}), "twins")
    list(Simulation(one, "twins", meddling=False).play(2))
    shutil.copy(one, other)
    posts = posts_to_try(Access(one))
    event = keep_secrets(Access(one), PLOT, "first", tampered=False)
    keep_secrets(Access(other), "secret attempt burn the mill", "second", tampered=True)
    return one, other, posts, event


@pytest.mark.parametrize("fog", [True, False], ids=["fog", "open"])
@pytest.mark.parametrize("mix", MIXES)
def test_a_player_cannot_tell_them_apart(tmp_path, mix, fog):
    one, other, posts, event = twins(tmp_path, mix, fog)
    faults = []
    here, there = (
        answers(Access(path, faults.append).for_player(PLAYER), posts, event)
        for path in (one, other)
    )
    assert masked(here) == masked(there)
    assert faults == []
    assert sum('"receipt":"' in each for each in here[2:]) >= 3
    assert sum('"refused":"invalid"' in each for each in here) >= 3
    with Access(one).reading() as view:
        seeds = view.campaign.docket.seeds.values()
    assert [seed for seed in seeds if seed in "".join(here)] == []


def test_the_gm_can(tmp_path):
    """So the campaigns do differ, in ways that these very calls would show."""
    one, other, posts, event = twins(tmp_path, "senmir", fog=True)
    here, there = (
        masked(answers(Access(path, lambda _: None), posts, event)) for path in (one, other)
    )
    apart = " ".join(a for a, b in zip(here, there, strict=True) if a != b)
    assert "by what it names, this looks like the post of Bramford" in apart
    assert "word for word, this looks like the post of Bramford" in apart
    assert "was used for something else" in apart
    assert "cannot see event" in apart
