"""The line on which each key of a TOML file stands. `tomllib` keeps no positions."""

import re

from ledger.core.base.errors import KeyPath
from ledger.core.base.names import slug

STRING = r"""(?s:"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5})|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+'"""
_TOKEN = re.compile(rf"{STRING}|#.*|[\w-]+|\S|\n")


class Place:
    """Where a key or a list's item is written, and the places inside it."""

    def __init__(self, line: int | None) -> None:
        self.line = line
        self.items: list[Place] = []
        self.keys: dict[str, Place] = {}
        self.loose_keys: dict[str, Place] = {}

    def line_of(self, path: KeyPath) -> int | None:
        """The line that spells out the most of a path."""
        place = self
        for key in path:
            # One table may stand for a list of one, so a missing index is passed over.
            inner = place.find(key) or (place if key == 0 else None)
            if inner is None:
                break
            place = inner
        return place.line

    def find(self, key: str | int) -> "Place | None":
        if isinstance(key, int):
            return self.items[key] if key < len(self.items) else None
        return self.keys.get(key) or self.loose_keys.get(slug(key).removesuffix("s"))

    def enter(self, key: str, line: int) -> "Place":
        place = self.keys.setdefault(key, Place(line))
        self.loose_keys.setdefault(slug(key).removesuffix("s"), place)
        return place

    def add_item(self, line: int) -> "Place":
        self.items.append(Place(line))
        return self.items[-1]


def locate(valid_toml: str) -> Place:
    return _Locator(valid_toml).document()


class _Locator:
    def __init__(self, text: str) -> None:
        self.line = 1
        self.tokens = (token[0] for token in _TOKEN.finditer(text) if token[0][0] != "#")

    def take(self) -> str:
        token = next(self.tokens, "")
        self.line += token.count("\n")
        return token

    def document(self) -> Place:
        root = table = Place(None)
        while token := self.take():
            if token == "[":
                first = self.take()
                table = self.key(root, self.take() if first == "[" else first)
                if first == "[":
                    table = table.add_item(self.line)
                    self.take()
            elif token != "\n":
                self.value(self.key(table, token), self.take())
        return root

    def key(self, place: Place, token: str) -> Place:
        while token not in ("=", "]", ""):
            if token != ".":
                place = place.items[-1] if place.items else place
                place = place.enter(token[1:-1] if token[0] in "\"'" else token, self.line)
            token = self.take()
        return place

    def value(self, place: Place, token: str) -> str:
        """Walk one value, and give the token that ends it."""
        closer = {"[": "]", "{": "}"}.get(token)
        while closer and token not in (closer, ""):
            token = self.take()
            if token in (",", "\n", closer, ""):
                continue
            if closer == "]":
                token = self.value(place.add_item(self.line), token)
            else:
                token = self.value(self.key(place, token), self.take())
        if closer:
            token = self.take()
        while token not in (",", "]", "}", "\n", ""):
            token = self.take()
        return token
