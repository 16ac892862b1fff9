"""Who plays: kingdoms that join, pause, change hands and retire, and the end of the campaign."""

from collections.abc import Sequence

from msgspec import structs

from ledger.access.access import Access
from ledger.access.draft import Draft, OwnDice
from ledger.access.links import private_links, relinking
from ledger.core.base import rules
from ledger.core.base.audience import EVERYONE, GM_ONLY
from ledger.core.base.errors import Code, Problems, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import check_kingdom_name, check_name, slug
from ledger.core.base.shapes import as_written, fit_shared
from ledger.core.documents.toml import Document
from ledger.core.events import record
from ledger.core.reading.setups import has_secret_keys, merged
from ledger.core.state.dice import commitment
from ledger.rulings.results import HandedOver, Ruling
from ledger.rulings.rule import Decision, Grounds, make_ruling


def join(access: Access, name: str, player: str, keys: Document | None, grounds: Grounds) -> Ruling:
    """Seat a new kingdom. `keys` are those that it would have had in the set-up."""

    def decide(draft: Draft) -> Decision:
        if draft.campaign.moment.step > 1 or draft.campaign.docket.closed:
            raise Refused(
                "a kingdom joins while a turn is taking orders: resolve this one first",
                code=Code.CONFLICT,
            )
        check_kingdom_name(name, (kingdom.name for kingdom in draft.scope.game.kingdoms))
        seat = record.Seat(slug(name), name.strip(), player.strip())
        given = _kingdom_keys(draft, keys, seat)
        seed = draft.new_seed(seat.id)
        draft.record(record.Seated(seat, commitment(seed)), EVERYONE, rules.SEATS)
        draft.record(record.SeedsDrawn({seat.id: seed}), GM_ONLY, rules.SEEDS)
        secret = draft.campaign.founded.fog or has_secret_keys(draft.mix, given)
        return record.Join(seat.name, given), GM_ONLY if secret else EVERYONE

    request = ("join", name, player, keys.data if keys else None)
    return make_ruling(access, decide, grounds, request, OwnDice())


def _kingdom_keys(draft: Draft, document: Document | None, seat: record.Seat) -> dict[str, object]:
    """A newcomer's keys, alone in their file or under `[kingdoms.NAME]` as in a set-up."""
    data, under = document.data if document else {}, tuple[str, ...]()
    for name, entry in as_written(data, "kingdoms", dict[str, object]).items():
        if slug(name) == seat.id and isinstance(entry, dict):
            data, under = entry, ("kingdoms", name)
    problems = Problems()
    own = {key: value for key, value in data.items() if slug(key) != "player"}
    parts = fit_shared(own, [layer.kingdom for layer in draft.mix.layers], problems, *under)
    if document:
        with document.placing_faults():
            problems.refuse(f"{seat.name} cannot join:")
    problems.refuse(
        f"{seat.name} needs the keys that it would have in the set-up:",
        Hint(Way.GIVE_THE_KINGDOMS_KEYS),
    )
    return merged(parts)


def reseat(
    access: Access,
    kingdom: str,
    status: record.Status,
    player: str | None,
    stops_standing_orders: bool,
    grounds: Grounds,
) -> Ruling:
    def decide(draft: Draft) -> Decision:
        seat = _in_play(draft, kingdom)
        new_player = seat.player if player is None else check_name(player).strip()
        changed = structs.replace(seat, status=status, player=new_player)
        if changed == seat and not stops_standing_orders:
            raise Refused(f"that would change nothing about {seat.name}")
        return record.Reseat(changed, stops_standing_orders), EVERYONE

    request = ("reseat", slug(kingdom), status, player, stops_standing_orders)
    return make_ruling(access, decide, grounds, request)


def hand_over(
    access: Access, kingdom: str, player: str, stops_standing_orders: bool, grounds: Grounds
) -> HandedOver:
    """Seat another player. The old one must not keep the kingdom's private link."""
    with relinking(access) as renewed:
        ruling = reseat(access, kingdom, "playing", player, stops_standing_orders, grounds)
    link = renewed.get(slug(kingdom))
    if not (link or ruling.repeated):  # it had no link yet, or its player has the same name
        link = private_links(access, replace=kingdom).links[slug(kingdom)]
    return HandedOver(**structs.asdict(ruling), link=link)


def retire(access: Access, kingdom: str, heir: str | None, grounds: Grounds) -> Ruling:
    def decide(draft: Draft) -> Decision:
        seat = _in_play(draft, kingdom)
        taker = draft.scope.game.kingdom(heir) if heir else None
        if taker and (taker.id == seat.id or taker.retired):
            raise Refused(f"{taker.name} cannot be the heir: name a kingdom that stays in play")
        return record.Retire(seat.id, taker.id if taker else None), EVERYONE

    return make_ruling(access, decide, grounds, ("retire", slug(kingdom), heir), OwnDice())


def _in_play(draft: Draft, kingdom: str) -> record.Seat:
    seat = draft.campaign.seat(kingdom)
    if seat.status == "retired":
        raise Refused(f"{seat.name} has retired", code=Code.CONFLICT)
    return seat


def end(
    access: Access, winners: Sequence[str], then: Sequence[str], by: str | None, grounds: Grounds
) -> Ruling:
    """The standings are the winners, those named after them, and the rest by a public track."""

    def decide(draft: Draft) -> Decision:
        won, placed = (
            [draft.campaign.seat(name).id for name in names] for names in (winners, then)
        )
        rest = [k for k in draft.scope.realms if not k.npc] if by else []
        if by:
            track = draft.scope.track(by)
            if any(track.readers(kingdom) != EVERYONE for kingdom in rest):
                raise Refused(
                    f"ranking by {track.name} would open a secret", hint=Hint(Way.NAME_THE_PLACES)
                )
            rest.sort(key=lambda kingdom: -kingdom[track.id])
            won = won or [k.id for k in rest if k[track.id] == rest[0][track.id]]
        standings = tuple(dict.fromkeys([*won, *placed, *(kingdom.id for kingdom in rest)]))
        return record.End(tuple(dict.fromkeys(won)), standings), EVERYONE

    return make_ruling(access, decide, grounds, ("end", winners, then, by))


def unseal(access: Access, grounds: Grounds) -> Ruling:
    def decide(draft: Draft) -> Decision:
        if not draft.campaign.affairs.ending:
            raise Refused(
                "only a finished campaign can be unsealed",
                code=Code.CONFLICT,
                hint=Hint(Way.END_THE_CAMPAIGN),
            )
        if draft.campaign.affairs.unsealed:
            raise Refused("the campaign is unsealed already", code=Code.CONFLICT)
        return record.Unseal(), EVERYONE

    return make_ruling(access, decide, grounds, ("unseal",), after_the_end=True)
