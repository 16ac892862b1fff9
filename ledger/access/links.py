"""The private links. Their tokens are kept in one file beside the ledger, and only there."""

from hmac import compare_digest
from pathlib import Path
from secrets import token_urlsafe

import msgspec

from ledger.access.view import reading
from ledger.core.base.audience import GM
from ledger.core.base.errors import Code, Refused
from ledger.core.base.hints import Hint, Way
from ledger.core.base.names import slug
from ledger.store.files import replacing, write_lock
from ledger.store.modes import OWNER_ONLY

PRIVATE = "/k/"


class _Tokens(msgspec.Struct):
    campaign: str  # its first seal: a new campaign under an old name must not inherit the links
    tokens: dict[str, str] = {}


def links_file(ledger: Path) -> Path:
    return Path(f"{ledger.resolve()}.links")


def private_links(ledger: Path, replace: str | None = None) -> dict[str, str]:
    """The path of each kingdom's site. A kingdom that has none yet is given one."""
    if str(ledger) == "-":
        raise Refused("links are kept beside a file", hint=Hint(Way.NAME_THE_LEDGER))
    with reading(ledger, GM) as view:
        campaign, seats = view.seal(1).seal, list(view.campaign.seats)
        replaced = replace is not None and view.campaign.seat(replace).id
    with write_lock(ledger):
        old = _read(ledger, campaign)
        kept = {id_: token for id_, token in old.items() if id_ != replaced}
        tokens = {id_: kept.get(id_) or token_urlsafe(24) for id_ in seats}
        if tokens != old:
            with replacing(links_file(ledger)) as scratch:
                scratch.touch(OWNER_ONLY)
                scratch.write_bytes(msgspec.json.encode(_Tokens(campaign, tokens)))
    return {id_: f"{PRIVATE}{token}/" for id_, token in tokens.items()}


def replace_link(ledger: Path, kingdom: str) -> str:
    """Give a kingdom a new link. The old one stops working at once."""
    return private_links(ledger, kingdom)[slug(kingdom)]


def holder_of(ledger: Path, campaign: str, token: str) -> str | None:
    """The kingdom whose token this is, in the campaign that has this first seal."""
    tokens = _read(ledger, campaign).items()
    return next((id_ for id_, own in tokens if compare_digest(own.encode(), token.encode())), None)


def _read(ledger: Path, campaign: str) -> dict[str, str]:
    path = links_file(ledger)
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=_Tokens)
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, UnicodeError):
        raise Refused(
            f"{path} is damaged", code=Code.DAMAGED, hint=Hint(Way.RENEW_THE_LINKS)
        ) from None
    return stored.tokens if stored.campaign == campaign else {}
