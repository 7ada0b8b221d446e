"""The `greenroom` command in processes of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

GREENROOM = Path(sys.executable).with_name("greenroom")


@contextmanager
def greenroom_process(*arguments, **settings):
    """Killed at the end of the block. Nothing of the developer's own settings reaches it but Weaviate."""
    inherited = {
        name: value for name, value in os.environ.items() if not re.match("GREENROOM_(?!WEAVIATE)", name)
    }
    own = {f"GREENROOM_{name.upper()}": str(value) for name, value in settings.items()}
    command = [GREENROOM, *map(str, arguments)]
    with subprocess.Popen(
        command, env=inherited | own, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_line(process, words):
    said = []
    for line in process.stdout:
        if words in line:
            return
        said.append(line)
    raise AssertionError(f"It ended without saying {words!r}:\n{''.join(said)}")


def refusal_of(*arguments, **settings):
    """All that the command says as it refuses to start."""
    with greenroom_process(*arguments, **settings) as process:
        said = process.communicate()[0]
    assert process.returncode == 1, said
    assert "Traceback" not in said
    return said
