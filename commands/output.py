"""Printing: one JSON document or a page of text, and errors."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

import click
import msgspec

from commands.options import setting
from ledger.core.codec import to_json
from ledger.core.errors import Refused
from projections.markup import printable, render
from projections.prose import Page, Paragraph

T = TypeVar("T")

REFUSED = 1
WAITING = 3
_PATIENCE = 0.5  # seconds


def emit(data: object, page: Page | str) -> None:
    if setting("json"):
        click.echo(msgspec.json.format(to_json(data), indent=2))
    else:
        click.echo(render([Paragraph(page)] if isinstance(page, str) else page)[0])


def warn(message: str) -> None:
    click.echo(f"Warning: {printable(message)}", err=True)


def complain(refusal: Refused, **more_json: object) -> None:
    click.echo(f"Error: {printable(str(refusal))}", err=True)
    if setting("json"):
        problems = [{"line": p.line, "message": printable(p.message)} for p in refusal.problems]
        emit({"error": printable(str(refusal)), "problems": problems, **more_json}, [])


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    """The items, under a bar that shows only at a terminal and only once the work proves long."""
    began = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - began > _PATIENCE and sys.stderr.isatty():
            with click.progressbar(length=len(items), label=label, file=sys.stderr) as bar:
                bar.update(done)
                for each in items[done:]:
                    yield each
                    bar.update(1)
            return
        yield item
