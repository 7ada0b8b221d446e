from pathlib import Path
from typing import Annotated

import typer


def up(
    data: Annotated[
        Path, typer.Option(metavar="DIR", help="Where everything is kept, connection.json included.")
    ] = Path(".greenroom"),
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, envvar="GREENROOM_PORT", help="0 picks a free one.")
    ] = 8080,
    demo: Annotated[
        bool, typer.Option("--demo", help="On the first start, fill a shop and show two releases.")
    ] = False,
) -> None:
    """Ctrl-C stops it all."""
    from greenroom_cli.stack.local import run_stack

    run_stack(data.expanduser().absolute(), port, demo)
