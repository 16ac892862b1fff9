"""Who may see what.

A *viewer* is `public`, `gm` or a kingdom's id. An *audience* is `("public",)`, `("gm",)` or the
sorted ids of some kingdoms. The GM sees everything.
"""

from collections.abc import Container

Audience = tuple[str, ...]

PUBLIC = "public"
GM = "gm"
EVERYONE: Audience = (PUBLIC,)
GM_ONLY: Audience = (GM,)


def only(*kingdoms: str) -> Audience:
    return tuple(sorted(set(kingdoms))) or GM_ONLY


def sees(viewer: str, audience: Audience) -> bool:
    """The one test of secrecy."""
    return viewer == GM or audience == EVERYONE or viewer in audience


def reader_of(commit: int, viewer: str, closed: Container[int]) -> str:
    """A kingdom reads a commit that was misfiled under it as the public does."""
    return PUBLIC if commit in closed else viewer


def overlap(first: Audience, second: Audience) -> Audience:
    """The audience of those who are in both."""
    if first in (EVERYONE, second):
        return second
    if second == EVERYONE:
        return first
    return only(*(viewer for viewer in first if sees(viewer, second)))


def covers(wide: Audience, narrow: Audience) -> bool:
    """Whether everybody in `narrow` is also in `wide`."""
    return wide in (EVERYONE, narrow) or all(sees(viewer, wide) for viewer in narrow)
