"""A battle that the GM stages between given forces."""

from itertools import count
from pathlib import Path

from msgspec import Struct

from ledger.access.draft import Draft, OwnDice, Sealed, drafting
from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, GM_ONLY, Audience
from ledger.core.base.errors import Refused
from ledger.core.base.names import slug
from ledger.core.documents.toml import Document
from ledger.core.events import record
from ledger.core.events.envelope import facts
from ledger.core.reading.battle_files import read_muster
from ledger.core.rulebook.scope import Scope
from ledger.core.state.game import Battle


class Fought(Struct, frozen=True):
    sealed: Sealed
    battle: Battle
    scope: Scope


def stage(path: Path, document: Document, dice: OwnDice, key: str | None = None) -> Fought:
    with drafting(path) as draft:
        if earlier := draft.earlier(key, "battle", document.data, dice):
            return _fought(draft, earlier)
        game = draft.scope.game
        with document.placing_faults():
            muster = read_muster(document.data, draft.scope, lambda name: game.kingdom(name).id)
        return _fight(draft, _new_id(draft, muster.name), dice, muster)


def resume(path: Path, battle: str, dice: OwnDice, key: str | None = None) -> Fought:
    with drafting(path) as draft:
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
    return Fought(sealed, draft.store.battle(draft.campaign, called.battle), draft.scope)


def _new_id(draft: Draft, name: str) -> str:
    """It is kept in the record, so a replay cannot shift it."""
    taken = {called.battle for _, called in facts(draft.campaign.docket.acts, record.BattleCalled)}
    first = f"{draft.campaign.moment.tag}-{slug(name)}"
    return next(id_ for n in count(1) if (id_ := first + f"-{n}" * (n > 1)) not in taken)
