"""Any edit of any field of any holding is refused in words, or the game goes on."""

import re
from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest

from ledger.core.base.errors import Refused
from ledger.core.base.rules import Impossible
from ledger.core.judging.improvising.faults import Inspector, faults
from ledger.rulesets import built_in, mix_of
from tests.faults.furnished import SCRIPTS, fork, furnished, play_on, rule
from tests.faults.fuzzing import FULL, Hang, bounded
from tests.faults.odd_edits import Edit, edits_of, fields_within

# What only the net under the assumptions says, and what Python and msgspec would.
NO_CAUSE = re.compile(r"the rules could not|Error|Expected `|`\$|index out of|NoneType")

# No decree reaches a battle's stream, nor any but a sighting's copy of the last three.
IN_A_BATTLE = "fko.battlefield fko.side fko.troop fko.hideout fko.counsel fko.directive fko.pause"
IN_A_BATTLE += " erf.fighter erf.truth yak.ground yak.host yak.unseen yak.plan yak.array"
ONLY_SIGHTED = "fko.banner erf.glimpse kingdoms.stranger"
BEYOND_EDITS = {f"{kind}/1" for kind in f"{IN_A_BATTLE} {ONLY_SIGHTED}".split()}


@cache
def edits(rules):
    """By holding. Of those that are alike in kind and in the fields that they fill, one will do."""
    table, found = furnished(rules), {}
    holders = {"world": table.game.world} | {each.id: each for each in table.game.kingdoms}
    guest = rules.split()[1:]  # its realm's own kinds are tried where that is alone
    for name, holder in holders.items():
        others = [other for other in ("world", "avalon", "brim") if other != name]
        for held in holder.holdings.values():
            likeness = held.kind, held.fields.get("of_kind"), *sorted(held.fields)
            if likeness not in found and (
                not guest or held.kind.startswith((*guest, "core.sight"))
            ):
                found[likeness] = list(edits_of(name, table.mix.holding(held), others))
    return list(found.values())


def runs(rules):
    """Edits to make before the bots play on. The short form has one for each field."""
    met = set()
    for own in edits(rules):
        if FULL:
            yield from ([edit] for edit in own)
        random, by_field = Random(f"{rules}/{own[0].order}"), defaultdict(list)
        for edit in own:
            by_field[edit.field].append(edit)
        fields = [field for field in reversed(by_field) if FULL or field not in met]
        met.update(filter(None, fields))
        yield [random.choice(by_field[field]) for field in fields]


def unvetted(*_):
    """As older releases let edits in."""


def refusal_of(table, edit, **how):
    try:
        rule(table, edit.order, **how)
    except (Refused, Impossible) as refusal:
        return str(refusal)
    return None


def try_run(table, run, had, **how):
    """A refusal that names no cause, or an exception from what follows, is raised."""
    accepted = []
    try:
        with bounded():
            for edit in run:
                if refusal := refusal_of(table, edit, **how):
                    assert how or not NO_CAUSE.search(refusal), f"{edit.order}: {refusal}"
                    had["refused"] += 1
                else:
                    accepted.append(edit.order.text)
            if accepted:
                play_on(table)
    except BaseException as error:
        error.add_note("\n".join(["after:", *accepted]))
        raise
    had["accepted"] += len(accepted)


@pytest.mark.parametrize("rules", SCRIPTS)
def test_an_odd_edit_is_refused_in_words_or_the_game_goes_on(rules):
    had = Counter()
    for run in runs(rules):
        try_run(fork(furnished(rules)), run, had)
    print(f"{rules}: {dict(had)}")
    assert had["accepted"] > 0
    assert had["refused"] > 0


# In freeform, what judging refuses is enough to keep these edits from stopping a turn.
@pytest.mark.parametrize("rules", [rules for rules in SCRIPTS if "freeform" not in rules])
def test_without_the_checks_some_edit_stops_the_game(rules):
    def try_all():
        for own in reversed(edits(rules)):
            for edit in (edit for edit in own if re.search('":"(C30|nonesuch)"', edit.order.text)):
                try_run(fork(furnished(rules)), [edit], Counter(), vet=unvetted)

    with pytest.raises((Refused, Impossible, LookupError, ValueError)):
        try_all()


@pytest.mark.parametrize("rules", SCRIPTS)
def test_whatever_an_older_release_let_in_can_be_put_back(rules):
    sound, mended = furnished(rules), 0
    changes = [edit for own in edits(rules) for edit in own if edit.verb == "change"]
    for edit in Random(rules).sample(changes, min(len(changes), 400 if FULL else 6)):
        table, name = fork(sound), edit.args["holder"]
        try:
            with bounded():
                rule(table, edit.order, vet=unvetted)
        except (Exception, Hang):
            continue
        holder = sound.game.world if name == "world" else sound[name]
        was = sound.mix.holding(holder.holdings[edit.args["holding"]])
        fields = {field: getattr(was, field) for field in edit.args["fields"]}
        rule(table, Edit("change", edit.args | {"fields": fields}).order)
        mended += 1
    assert mended > 0


def test_every_field_of_every_kind_is_tried():
    kinds = {id_: kind for name in built_in() for id_, kind in mix_of([name]).holdings.items()}
    assert kinds.keys() > BEYOND_EDITS
    editable = [kind for id_, kind in kinds.items() if id_ not in BEYOND_EDITS]
    every = [edit for rules in SCRIPTS for own in edits(rules) for edit in own]
    held = {
        held.kind
        for rules in SCRIPTS
        for holder in furnished(rules).game.streams.values()
        for held in holder.holdings.values()
    }
    assert held == {kind.kind for kind in editable}
    fields = {field for kind in editable for field in fields_within(kind)}
    print(f"{len(editable)} kinds, {len(fields)} fields, {len(every)} edits")
    assert fields - {edit.field for edit in every} == set()


@pytest.mark.parametrize("rules", SCRIPTS)
def test_the_assumptions_cover_every_kind_and_name_real_fields(rules):
    table = furnished(rules)
    assumed = Inspector(table.scope, table.game.world).assumed
    unused = {"yak.place/1"} if " " in rules else set()  # a guest's own map
    assert {id_ for id_, kind in table.mix.holdings.items() if kind not in assumed} == unused
    for shape, each in assumed.items():
        assert each.fields.keys() <= set(shape.__struct_fields__), shape


@pytest.mark.parametrize("rules", SCRIPTS)
def test_the_rules_keep_their_own_assumptions(rules):
    table = fork(furnished(rules))
    for _ in range(60 if FULL else 4):
        play_on(table, turns=1)
        assert list(faults(table.scope)) == []
