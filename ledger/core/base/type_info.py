"""What msgspec knows of a type, kept because working it out is slow."""

from collections.abc import Callable
from functools import cache

from msgspec import inspect

type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)
