"""The command that starts the explorer."""

import typer

app = typer.Typer()
