"""The line between what an outcome does and how it is worded, which a release may change."""

from typing import Annotated, Any

from msgspec import Meta, inspect

from ledger.core.base.type_info import type_info

# Text that is only ever shown. No rule may read it, and no id or answer may rest on it.
Prose = Annotated[str, Meta(extra={"prose": True})]


def without_prose(value: Any, kind: type, prose: list[str]) -> Any:
    """A value in its stored form, less its `Prose`, which is added to `prose` in order."""
    return _stripped(value, type_info(kind), prose)


def _stripped(value: Any, kind: inspect.Type | None, prose: list[str]) -> Any:
    match kind, value:
        case inspect.Metadata(extra={"prose": True}), str():
            prose.append(value)
            return ...
        case inspect.Metadata(type=inner), _:
            return _stripped(value, inner, prose)
        case inspect.UnionType(types=types), _:
            for member in types:
                value = _stripped(value, member, prose)
            return value
        case inspect.StructType(fields=fields), dict():
            # Empty prose may or may not be stored, so its key goes as well.
            kinds = {field.encode_name: field.type for field in fields}
            kept = {name: _stripped(item, kinds.get(name), prose) for name, item in value.items()}
            return {name: item for name, item in kept.items() if item is not ...}
        case inspect.DictType(value_type=inner), dict():
            return {key: _stripped(item, inner, prose) for key, item in value.items()}
        case inspect.TupleType(item_types=inner_kinds), list() if len(value) == len(inner_kinds):
            pairs = zip(value, inner_kinds, strict=True)
            return [_stripped(item, inner, prose) for item, inner in pairs]
        case inspect.CollectionType(item_type=inner), list():
            return [_stripped(item, inner, prose) for item in value]
        case _:
            return value
