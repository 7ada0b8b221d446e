"""Install one conda-forge package: `python -m greenroom_cli.stack.conda SPEC PREFIX CACHE`."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def install_package(spec: str, prefix: Path, cache: Path) -> None:
    records = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=cache / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, target_prefix=prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_package(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
    os._exit(0)  # rattler's threads may still call into Python while it shuts down
