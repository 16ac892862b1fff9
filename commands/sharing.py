"""Commands that put the record in front of the players."""

import signal
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from commands.options import ledger_path, open_view, standard
from commands.output import emit
from ledger.core.audience import PUBLIC
from ledger.core.errors import Refused
from projections.prose import Paragraph, Table


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@standard
def publish(folder: Path) -> None:
    """Write each audience's database, export and page.

    DIR/public is for everyone. Each folder under DIR/private is for that kingdom alone.
    """
    from projections.publish import publish

    with open_view() as view:
        folders = publish(view, folder)
    emit(
        {viewer: str(path) for viewer, path in folders.items()},
        [
            Table(["Audience", "Folder"], list(folders.items())),
            Paragraph(f"Only {folders[PUBLIC]} is safe to upload."),
        ],
    )


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8001, show_default=True, metavar="N")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H")
@standard
def serve(port: int, host: str) -> None:
    """Browse the public record in Datasette.

    A newly resolved turn shows without a restart. Another audience is served on loopback only.
    """
    if str(ledger_path()) == "-":
        raise click.UsageError("A site follows a file, so it cannot be served from standard input.")
    with open_view(PUBLIC) as view:
        viewer = view.viewer
    with (
        _listener(host, port, viewer) as listener,
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
    ):
        import uvicorn

        from projections.site import Site

        site = Site(ledger_path(), viewer, Path(folder))
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        emit(
            {"url": url, "audience": viewer},
            f"Serving what {viewer} may see at {url} (Ctrl+C stops it)",
        )
        # Left to itself, a SIGTERM would end the process before the folder is cleared away.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(site, log_level="warning")).run([listener])


def _listener(host: str, port: int, viewer: str) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if viewer != PUBLIC and not ip_address(address[0]).is_loopback:
            raise Refused(f"the view of {viewer} holds secrets, so it is served on loopback only")
        return socket.create_server((str(address[0]), port), family=family)
    except OSError as error:
        raise Refused(
            f"cannot listen on {host}:{port} ({error.strerror}): try another --port or --host"
        ) from None
