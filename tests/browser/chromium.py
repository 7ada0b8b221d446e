"""Find a Chromium for the tests. `python -m tests.browser.chromium` installs one if there is none."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

# The headless shell builds no browser window for each profile, which saves much of a test's time.
SHELL = "chromium-headless-shell"
NAMES = [SHELL, "chromium", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"]
FROM_DEBIAN = [["apt-get", "update"], ["apt-get", "install", "--yes", "--no-install-recommends", SHELL]]
FROM_PLAYWRIGHT = [[sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]]


def on_this_system() -> str | None:
    """None leaves Playwright to use the one that it downloaded."""
    return next(filter(None, map(shutil.which, NAMES)), None)


def starts() -> bool:
    with sync_playwright() as playwright:
        try:
            playwright.chromium.launch(executable_path=on_this_system()).close()
        except Error:
            return False
    return True


def succeed(commands: list[list[str]]) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for command in commands:
        done = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        if done.returncode:
            said = [line for line in (done.stdout + done.stderr).splitlines() if line.startswith("E")]
            print(f"`{' '.join(command)}` failed. {said[0] if said else ''}", file=sys.stderr)
            return False
    return True


def install() -> None:
    print("Installing Chromium for the browser tests (once)", flush=True)
    ways = (
        [FROM_DEBIAN, FROM_PLAYWRIGHT] if os.geteuid() == 0 and shutil.which("apt-get") else [FROM_PLAYWRIGHT]
    )
    if not any(succeed(way) and starts() for way in ways):
        sys.exit(
            "The browser tests need Chromium or Google Chrome, and neither could be installed. "
            f"Put one on PATH. On Debian:\n\n    sudo apt-get install {SHELL}\n"
        )


if __name__ == "__main__" and not (on_this_system() or starts()):
    install()
