"""Events as bytes. The topics are a closed list: nothing in a file can name code to run."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec.structs import asdict, astuple

from ledger.core.base.amounts import exact, stored_amount
from ledger.core.base.audience import Audience
from ledger.core.base.errors import Code, Refused
from ledger.core.events.envelope import CAMPAIGN, Event, Fact
from ledger.core.events.outcomes import Outcome
from ledger.core.events.record import RecordFact

T = TypeVar("T")


def _kinds_of(base: type[Fact]) -> Iterator[type[Fact]]:
    """The subclasses that have a topic, at any depth."""
    for kind in base.__subclasses__():
        if hasattr(kind, "topic"):
            yield kind
        yield from _kinds_of(kind)


TOPICS = {kind.topic: kind for base in (RecordFact, Outcome) for kind in _kinds_of(base)}

# A retired topic, and how its fields become the fact that replaced it.
UPCASTS: dict[str, Callable[[dict[str, Any]], Fact]] = {}

_IN_THE_RECORD = b',"stream":"%s",' % CAMPAIGN.encode()
_Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]


class Damaged(Refused):
    """Stored bytes are not what this release would have written."""

    code = Code.DAMAGED


class _Envelope(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """The fields of an `Event`, in its order, held to what can be stored."""

    id: str
    commit: _Count
    stream: str
    turn: _Count
    step: _Count
    branch: _Count | None
    audience: Annotated[Audience, msgspec.Meta(min_length=1)]
    rule: str
    causes: tuple[str, ...]


class _Addressed(msgspec.Struct, gc=False):
    audience: Audience


class _AnyEvent(_Envelope):
    fact: msgspec.Raw
    topic: str


def _encode_amount(value: object) -> int | str:
    if isinstance(value, Fraction):
        return exact(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def _read_amount(_kind: type, value: Any) -> Fraction:
    return stored_amount(value)


# The same few amounts recur, and a hit calls no Python at all.
_decode_amount: Callable[[Any, Any], Fraction] = lru_cache(8192, typed=True)(_read_amount)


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
    return to_json({"topic": event.fact.topic, **asdict(event)})


def decode(data: bytes) -> Event:
    if reader := _reader(data[: data.find(b",", 0, 64)]):
        try:
            return Event(*astuple(reader.decode(data)))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            pass  # the longer way says what is wrong
    fields = asdict(from_json(data, _AnyEvent))
    topic, fact = fields.pop("topic"), fields.pop("fact")
    if kind := TOPICS.get(topic):
        return Event(**fields, fact=from_json(fact, kind))
    if upcast := UPCASTS.get(topic):
        return Event(**fields, fact=upcast(from_json(fact, dict)))
    raise Damaged(f"an event has the unknown topic {topic!r}")


@lru_cache(maxsize=256)
def _reader(first_field: bytes) -> msgspec.json.Decoder[Any] | None:
    """The decoder that reads a whole event in one pass, given the field that has its topic."""
    topic = first_field.removeprefix(b'{"topic":').strip(b'"').decode(errors="replace")
    if topic not in TOPICS:
        return None
    fact = [("fact", TOPICS[topic])]
    return _decoder(
        msgspec.defstruct("Stored", fact, bases=(_Envelope,), tag_field="topic", tag=topic)
    )


def audience_of(data: bytes) -> Audience:
    return from_json(data, _Addressed).audience


def beginning(topic: str) -> bytes:
    """What every event of a topic begins with, so that it can be passed over undecoded."""
    return b'{"topic":"%s"' % topic.encode()


def is_of_the_record(data: bytes) -> bool:
    """Whether an event is of the record, told without decoding it. Verifying checks this."""
    return _IN_THE_RECORD in data[:120]
