"""Every shape that a ledger can hold, one fact about it to a line.

A line that was true at a release must stay true, unless its topic has an upcast. So a field with a
default may be added, as may a member of a union, and nothing else may change.
"""

from pathlib import Path

from msgspec import NODEFAULT, inspect

from ledger.core.events.codec import TOPICS, UPCASTS, to_json
from ledger.core.judging.common import COMMON
from ledger.rulesets import built_in, ruleset
from ledger.store.seals import SEAL_TOPIC, Seal

KEPT = Path(__file__).with_name("shapes.txt")


def roots():
    yield from (TOPICS | {SEAL_TOPIC: Seal}).items()
    for rules in (COMMON, *map(ruleset, built_in())):
        yield f"{rules.id}:tables", rules.tables
        yield from ((kind.kind, kind) for kind in rules.holdings)
        for name, layer in (("realm", rules.realm), ("guest", rules.guest)):
            if layer:
                yield f"{rules.id}:{name}:world", layer.world
                yield f"{rules.id}:{name}:kingdom", layer.kingdom
                yield from ((f.kind.verb, f.kind) for f in (*layer.orders, *layer.decrees))
                yield from [(layer.house.deed.verb, layer.house.deed)] if layer.house else ()
        if battles := rules.battles:
            yield from ((f"{rules.id}:ground", battles.ground), (f"{rules.id}:side", battles.side))
            yield from ((form.kind.verb, form.kind) for form in battles.orders)


def _lines(path, kind, within=()):
    match kind:
        case inspect.Metadata():
            yield from _lines(path, kind.type, within)
        case inspect.UnionType():
            for member in kind.types:
                yield from _lines(path, member, within)
        case inspect.LiteralType():
            yield from (f"{path} may be {value!r}" for value in kind.values)
        case inspect.StructType() if kind.cls not in within:
            yield from _fields(path + f"<{kind.tag}>" * bool(kind.tag), kind, (*within, kind.cls))
        case inspect.DictType():
            yield from _lines(f"{path}{{}}", kind.value_type, within)
        case inspect.TupleType():
            for place, item in enumerate(kind.item_types):
                yield from _lines(f"{path}[{place}]", item, within)
        case inspect.CollectionType():
            yield from _lines(f"{path}[]", kind.item_type, within)
        case _:
            yield f"{path} may be {type(kind).__name__.removesuffix('Type').lower()}"


def _fields(path, kind, within):
    required = sorted(field.encode_name for field in kind.fields if field.required)
    yield f"{path} requires {', '.join(required) or 'nothing'}"
    for field in kind.fields:
        name = f"{path} .{field.encode_name}"
        yield from _lines(name, field.type, within)
        if not field.required:
            default = field.default_factory() if field.default is NODEFAULT else field.default
            yield f"{name} defaults to {to_json(default).decode()}"


def today():
    return {line for name, kind in roots() for line in _lines(name, inspect.type_info(kind))}


def kept():
    return set(KEPT.read_text(encoding="utf-8").splitlines())


def broken(released, current, upcasts):
    return sorted(line for line in released - current if line.split()[0] not in upcasts)


def keep_the_new():
    if changed := broken(kept(), today(), UPCASTS):
        advice = "An old ledger would not fit. Give a new field a default, and change no old one:"
        raise SystemExit("\n".join([advice, *changed]))
    KEPT.write_text("\n".join(sorted(kept() | today())) + "\n", encoding="utf-8", newline="\n")
