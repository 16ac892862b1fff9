"""Events as bytes. The topics are a closed list: nothing in a file can name code to run."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from typing import Annotated, Any, TypeVar

import msgspec

from ledger.core import outcomes, record
from ledger.core.amounts import exact, stored_amount
from ledger.core.audience import Audience
from ledger.core.errors import Refused
from ledger.core.events import Event, Fact

T = TypeVar("T")

TOPICS: dict[str, type[Fact]] = {
    kind.topic: kind
    for module in (record, outcomes)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Fact) and kind is not Fact
}

# A retired topic, and how its fields become the fact that replaced it.
UPCASTS: dict[str, Callable[[dict[str, Any]], Fact]] = {}

_Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]


class Damaged(Refused):
    """Stored bytes are not what this release would have written."""


class _Envelope(msgspec.Struct, forbid_unknown_fields=True):
    topic: str
    id: str
    commit: _Count
    stream: str
    turn: _Count
    step: _Count
    branch: _Count | None
    audience: Annotated[Audience, msgspec.Meta(min_length=1)]
    rule: str
    causes: tuple[str, ...]
    fact: msgspec.Raw


def _encode_amount(value: object) -> int | str:
    if isinstance(value, Fraction):
        return exact(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def _decode_amount(_kind: type, value: object) -> Fraction:
    return stored_amount(value)


_ENCODER = msgspec.json.Encoder(enc_hook=_encode_amount)


_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(
    partial(msgspec.json.Decoder, dec_hook=_decode_amount)
)


def to_json(value: object) -> bytes:
    try:
        return _ENCODER.encode(value)
    except UnicodeEncodeError:
        raise Refused("some of the text is not valid Unicode: type or paste it again") from None


def from_json(data: bytes | str | msgspec.Raw, kind: type[T]) -> T:
    try:
        value: T = _decoder(kind).decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damaged(f"stored data cannot be read ({error})") from None
    return value


def plain(value: object) -> Any:
    """A value as it will be after a trip through the ledger: lists, dicts, text and integers."""
    return msgspec.json.decode(to_json(value))


def typed(value: object, kind: type[T]) -> T:
    """The reverse of `plain`."""
    try:
        return msgspec.convert(value, kind, dec_hook=_decode_amount)
    except msgspec.ValidationError as error:
        raise Damaged(f"a stored {kind.__name__} cannot be read ({error})") from None


def encode(event: Event) -> bytes:
    return to_json({"topic": event.fact.topic, **msgspec.structs.asdict(event)})


def decode(data: bytes) -> Event:
    stored = from_json(data, _Envelope)
    if kind := TOPICS.get(stored.topic):
        fact = from_json(stored.fact, kind)
    elif upcast := UPCASTS.get(stored.topic):
        fact = upcast(from_json(stored.fact, dict))
    else:
        raise Damaged(f"an event has the unknown topic {stored.topic!r}")
    return Event(
        id=stored.id,
        commit=stored.commit,
        stream=stored.stream,
        turn=stored.turn,
        step=stored.step,
        branch=stored.branch,
        audience=stored.audience,
        rule=stored.rule,
        causes=stored.causes,
        fact=fact,
    )
