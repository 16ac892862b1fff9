"""A page of output, apart from its markup. Every string in it is plain text, whoever wrote it."""

from collections.abc import Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str


class Item(NamedTuple):
    text: str
    depth: int = 0


class Bullets(NamedTuple):
    items: Sequence[Item]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


class Code(NamedTuple):
    """Lines to be copied as they are."""

    text: str


class Good(str):
    """Text that a terminal shows in green."""


class Doubtful(str):
    """Text that a terminal shows in yellow."""


class Bad(str):
    """Text that a terminal shows in red."""


Block = Heading | Paragraph | Bullets | Table | Code
Page = list[Block]


def section(heading: str, *blocks: Block) -> Page:
    """A heading over the blocks that have content, or nothing if none has."""
    filled = [block for block in blocks if not is_empty(block)]
    return [Heading(heading), *filled] if filled else []


def is_empty(block: Block) -> bool:
    if isinstance(block, Table):
        return not block.rows
    return not (block.items if isinstance(block, Bullets) else block.text)
