"""Printing: one JSON document or a page of text, and errors."""

import click
import msgspec

from commands.options import setting
from ledger.core.codec import to_json
from ledger.core.errors import Refused
from projections.markup import printable, render
from projections.prose import Page, Paragraph

REFUSED = 1
WAITING = 3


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
