"""Seals: a hash chain over the commits that each audience can check without the others' events."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct, structs

from ledger.core.base.audience import GM, PUBLIC, sees
from ledger.core.base.errors import Bug
from ledger.core.base.hashing import tagged_hash
from ledger.core.events.codec import decode
from ledger.core.events.envelope import Event, Stored

SEAL_TOPIC: Literal["commit.sealed/1"] = "commit.sealed/1"
SEALS = "seals"


class Part(Stored, frozen=True):
    """One audience's share of a commit. Without its salt, the digest gives nothing away."""

    audience: str
    digest: str
    salt: str | None = None


class Seal(Stored, frozen=True):
    topic: Literal["commit.sealed/1"]
    commit: int
    at: str
    previous: str
    parts: tuple[Part, ...]
    seal: str

    def shown_to(self, viewer: str) -> "Seal":
        """The seal with only the salts of the parts that a viewer may open."""
        parts = (
            part if sees(viewer, (part.audience,)) else Part(part.audience, part.digest)
            for part in self.parts
        )
        return structs.replace(self, parts=tuple(parts))


class Commit(Struct, frozen=True):
    """One write: its events, as the very bytes that were hashed, and its seal."""

    lines: Sequence[bytes]
    seal: Seal

    @property
    def events(self) -> list[Event]:
        return list(map(decode, self.lines))


def digest(audience: str, salt: str, lines: Iterable[bytes]) -> str:
    return tagged_hash("turnledger/digest/1", audience, salt, *lines)


def seal_hash(previous: str, commit: int, at: str, parts: Iterable[Part]) -> str:
    listed = (item for part in parts for item in (part.audience, part.digest))
    return tagged_hash("turnledger/seal/1", previous, str(commit), at, *listed)


def _shares(events: Sequence[Event], lines: Sequence[bytes]) -> dict[str, list[bytes]]:
    shares: dict[str, list[bytes]] = {}
    for event, line in zip(events, lines, strict=True):
        for audience in event.audience:
            shares.setdefault(audience, []).append(line)
    return shares


def _following(previous: Seal | None) -> tuple[int, str]:
    """The number of the next commit, and the seal that it must name."""
    return (previous.commit + 1, previous.seal) if previous else (1, "")


def make_seal(
    previous: Seal | None,
    at: str,
    audiences: Sequence[str],
    events: Sequence[Event],
    lines: Sequence[bytes],
) -> Seal:
    from secrets import token_hex  # slow to import, and a reader has no use for it

    shares = _shares(events, lines)
    if not shares.keys() <= set(audiences):
        raise Bug("an event would be left out of its seal")
    salts = {audience: token_hex(16) for audience in audiences}
    parts = tuple(Part(a, digest(a, salt, shares.get(a, ())), salt) for a, salt in salts.items())
    number, link = _following(previous)
    return Seal(SEAL_TOPIC, number, at, link, parts, seal_hash(link, number, at, parts))


def faults(
    commit: Commit, events: Sequence[Event], previous: Seal | None, viewer: str
) -> Iterator[str]:
    """Whatever is wrong with a commit as one viewer holds it."""
    seal, shares = commit.seal, _shares(events, commit.lines)
    if (seal.commit, seal.previous) != _following(previous):
        yield "it does not follow from the commit before it"
    if seal.seal != seal_hash(seal.previous, seal.commit, seal.at, seal.parts):
        yield "its seal is not the hash of its parts"
    listed = [part.audience for part in seal.parts]
    if len(set(listed)) != len(listed) or PUBLIC not in listed:
        yield "its seal does not list the public, and each other audience, exactly once"
    opened = [part for part in seal.parts if sees(viewer, (part.audience,))]
    for part in opened:
        if digest(part.audience, part.salt or "", shares.get(part.audience, ())) != part.digest:
            whose = "the GM" if part.audience == GM else part.audience
            yield f"the events for {whose} are not the ones that were sealed"
    covered = {part.audience for part in opened}
    for event in events:
        if event.commit != seal.commit or covered.isdisjoint(event.audience):
            yield f"event {event.id} is not covered by its seal"
