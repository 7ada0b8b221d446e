"""The `greenroom` command."""

import typer

from greenroom_cli.commands.serve import serve
from greenroom_cli.commands.up import up

app = typer.Typer(
    help="Customer-support AI in which no change reaches customers untested.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for command in (up, serve):
    app.command(rich_help_panel="Run Greenroom")(command)


def main() -> None:
    app(prog_name="greenroom")
