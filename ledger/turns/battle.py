"""A battle that the GM stages between given forces."""

from fractions import Fraction
from itertools import chain, count

from msgspec import Struct

from ledger.access.access import Access
from ledger.access.draft import Draft, OwnDice, Sealed, drafting
from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, GM_ONLY, Audience
from ledger.core.base.errors import Refused
from ledger.core.base.names import slug
from ledger.core.documents.toml import Document
from ledger.core.events import record
from ledger.core.events.envelope import facts
from ledger.core.events.outcomes import Exchanged
from ledger.core.reading.battle_files import read_muster


class Exchange(Struct, frozen=True):
    """One round. Each list has a number for each side, in the order of the sides."""

    round: int
    strengths: list[Fraction]
    dice: list[int]
    rolls: list[int]
    winner: str | None
    damage: int


class Fought(Struct, frozen=True):
    id: str
    commit: int
    name: str
    sides: tuple[str, ...]
    over: bool
    winner: str | None
    exchanges: list[Exchange]
    holdings: dict[str, dict[str, object]]
    repeated: bool


def stage(access: Access, document: Document, dice: OwnDice, key: str | None = None) -> Fought:
    with drafting(access) as draft:
        if earlier := draft.earlier(key, "battle", document.data, dice):
            return _fought(draft, earlier)
        game = draft.scope.game
        with document.placing_faults():
            muster = read_muster(document.data, draft.scope, lambda name: game.kingdom(name).id)
        return _fight(draft, _new_id(draft, muster.name), dice, muster)


def resume(access: Access, battle: str, dice: OwnDice, key: str | None = None) -> Fought:
    with drafting(access) as draft:
        if earlier := draft.earlier(key, "resume", battle, dice):
            return _fought(draft, earlier)
        return _fight(draft, draft.scope.game.battle(battle).id, dice, None)


def _fight(draft: Draft, id_: str, dice: OwnDice, muster: record.Muster | None) -> Fought:
    if muster and muster.by_round and (dice.entered is not None or dice.luck):
        raise Refused("a battle by round takes the dice of each resolve, so none can be given")
    if muster and muster.secret:
        # Mustered on the GM's dice and fought on the public's, so that the fighting can be checked.
        _call(draft, id_, OwnDice(), muster, GM_ONLY)
        if not muster.by_round:
            _call(draft, id_, dice, None, EVERYONE)
    else:
        _call(draft, id_, dice, muster, EVERYONE)
    return _fought(draft, draft.seal())


def _call(
    draft: Draft, id_: str, dice: OwnDice, muster: record.Muster | None, to: Audience
) -> None:
    draft.act(record.BattleCalled(id_, draft.free_dice(to, dice), muster), to, rules.FREE_BATTLE)


def _fought(draft: Draft, sealed: Sealed) -> Fought:
    _, called = next(facts(sealed.events, record.BattleCalled))
    battle = draft.store.battle(draft.campaign, called.battle)
    return Fought(
        id=battle.id,
        commit=sealed.commit,
        name=battle.name,
        sides=battle.sides,
        over=battle.over,
        winner=battle.winner,
        exchanges=[_exchange(each) for _, each in facts(sealed.events, Exchanged)],
        holdings={id_: held.fields for id_, held in battle.holdings.items()},
        repeated=sealed.repeated,
    )


def _exchange(fact: Exchanged) -> Exchange:
    return Exchange(
        round=fact.round,
        strengths=[blow.strength for blow in fact.blows],
        dice=[blow.die for blow in fact.blows],
        rolls=[blow.roll for blow in fact.blows],
        winner=fact.winner,
        damage=fact.damage,
    )


def _new_id(draft: Draft, name: str) -> str:
    """An id that is kept in the record, so a replay cannot shift it."""
    taken = {called.battle for _, called in facts(draft.campaign.docket.acts, record.BattleCalled)}
    first = f"{draft.campaign.moment.tag}-{slug(name)}"
    ids = chain([first], (f"{first}-{number}" for number in count(2)))
    return next(id_ for id_ in ids if id_ not in taken)
