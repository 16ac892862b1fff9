"""What every command that makes a ruling shares."""

from collections.abc import Callable
from functools import wraps

import click

from commands.cli.shell.context import (
    access,
)
from commands.cli.shell.options import F, for_the_gm, key_option
from commands.cli.shell.output import emit
from ledger.rulings.results import Ruling
from ledger.rulings.rule import Grounds
from projections.markup.prose import Page, Paragraph
from projections.results.rulings import ruling_page

author_option = click.option(
    "--author", metavar="NAME", help="Who rules. Default: the campaign's GM."
)
cite_option = click.option(
    "--cite", "cites", multiple=True, metavar="ID", help="An earlier ruling, as precedent."
)
secret_option = click.option(
    "--secret", is_flag=True, help="Hide the ruling. A change to a sheet still shows on it."
)


def why_option(usual: str | None = None) -> Callable[[F], F]:
    """The option `--why`, which is required unless the command has a usual reason."""
    if usual is None:
        return click.option("--why", required=True, metavar="TEXT", help="The reason.")
    return click.option("--why", default=usual, metavar="TEXT", help="The reason.")


def with_grounds(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that rulings share, and hand them on as `Grounds`."""

    @author_option
    @cite_option
    @key_option
    @for_the_gm
    @wraps(command)
    def grounded(
        why: str,
        author: str | None,
        cites: tuple[str, ...],
        key: str | None,
        secret: bool = False,
        **own: object,
    ) -> None:
        command(Grounds(why, author, secret, key, cites), **own)

    return grounded


def tell_of(ruling: Ruling, onward: str = "") -> None:
    def page() -> Page:
        with access().reading() as view:
            return [*ruling_page(view, ruling), Paragraph(onward)]

    emit(ruling, page)
