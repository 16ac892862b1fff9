"""The private links. Their tokens are kept in one file beside the ledger, and only there."""

from collections.abc import Mapping
from hmac import compare_digest
from pathlib import Path
from secrets import token_urlsafe

import msgspec

from ledger.access.access import Access
from ledger.core.base.audience import GM
from ledger.core.base.errors import Code, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import slug
from ledger.store.files import LINKS, replacing, write_lock
from ledger.store.modes import OWNER_ONLY

PRIVATE = "/k/"


class Links(msgspec.Struct, frozen=True):
    links: dict[str, str]  # the path of each kingdom's site


class _Tokens(msgspec.Struct):
    campaign: str  # its first seal: a new campaign under an old name must not inherit the links
    tokens: dict[str, str] = {}


def private_links(access: Access, replace: str | None = None) -> Links:
    """Every kingdom's link. One that has none yet is given one, as is the one to `replace`."""
    access.require_gm()
    if str(access.path) == "-":
        raise Refused("links are kept beside a file", hint=Hint(Way.NAME_THE_LEDGER))
    with access.reading(GM) as view:
        campaign, seats = view.seal(1).seal, list(view.campaign.seats)
        replaced = replace is not None and view.campaign.seat(replace).id
    with write_lock(access.path):
        old = _read(access.path, campaign)
        kept = {id_: token for id_, token in old.items() if id_ != replaced}
        tokens = {id_: kept.get(id_) or token_urlsafe(24) for id_ in seats}
        if tokens != old:
            with replacing(_file_beside(access.path)) as scratch:
                scratch.touch(OWNER_ONLY)
                scratch.write_bytes(msgspec.json.encode(_Tokens(campaign, tokens)))
    return Links({id_: f"{PRIVATE}{token}/" for id_, token in tokens.items()})


def replace_link(access: Access, kingdom: str) -> str:
    """Give a kingdom a new link. The old one stops working at once."""
    return private_links(access, kingdom).links[slug(kingdom)]


def linked_players(access: Access) -> dict[str, str]:
    """The player of each kingdom, if links have been given out."""
    if not _file_beside(access.path).exists():
        return {}
    with access.reading() as view:
        return {id_: seat.player for id_, seat in view.campaign.seats.items()}


def relink(access: Access, before: Mapping[str, str]) -> dict[str, str]:
    """Replace the link of each kingdom that has changed hands, as when a handover is struck."""
    now = linked_players(access)
    changed = [id_ for id_, player in now.items() if player != before.get(id_, player)]
    return {id_: replace_link(access, id_) for id_ in changed}


def holder_of(ledger: Path, campaign: str, token: str) -> str | None:
    """The kingdom whose token this is, in the campaign that has this first seal."""
    tokens = _read(ledger, campaign).items()
    return next((id_ for id_, own in tokens if compare_digest(own.encode(), token.encode())), None)


def _file_beside(ledger: Path) -> Path:
    return Path(f"{ledger.resolve()}{LINKS}")


def _read(ledger: Path, campaign: str) -> dict[str, str]:
    path = _file_beside(ledger)
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=_Tokens)
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, UnicodeError):
        hint = Hint(Way.RENEW_THE_LINKS)
        raise Refused(f"{path} is damaged", code=Code.DAMAGED, hint=hint) from None
    return stored.tokens if stored.campaign == campaign else {}
