"""The command that starts the explorer."""

import threading
import webbrowser
from typing import Annotated

import typer

import semdb.web
from semdb.cli.options import DEFAULT_DB, Db, Model
from semdb.cli.terminal import complain
from semdb.cli.wording import for_shell
from semdb.errors import missing_extra

app = typer.Typer()


@app.command()
def serve(
    db: Db = DEFAULT_DB,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A further name that browsers reach it by.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the explorer in the browser.")] = True,
    model: Model = None,
) -> None:
    """Explore the store in a browser. It is only read, never changed."""
    try:
        listen = semdb.web.serve
    except ModuleNotFoundError:
        raise missing_extra("The explorer", "web") from None

    def announce(url: str) -> None:
        print(url, flush=True)
        complain(f"Serving {db}. Press Ctrl-C to stop.")
        if not host.startswith("127.") and host not in ("localhost", "::1"):
            complain("Warning: anyone who can reach this machine can read the whole corpus.")
        if browser:  # some browsers don't return until they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    listen(
        db, host, port, model=model, shell=for_shell, host_names=allow_host or (), on_ready=announce
    )
