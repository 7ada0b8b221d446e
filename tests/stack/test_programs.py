import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from greenroom_cli.stack.errors import CannotStart
from greenroom_cli.stack.programs import Program, locate


def rare_server(install):
    return Program("rare-server", "rare-1", "rare-server", install, by_hand="apt-get install rare-server")


def install_it(prefix, scratch):
    prefix.mkdir()  # fails if it is installed twice, or over leftovers
    (prefix / "rare-server").write_text("whole")


def test_a_program_on_the_path_is_used(tmp_path, monkeypatch):
    (tmp_path / "rare-server").touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))

    assert locate(rare_server(install=None), tmp_path) == tmp_path / "rare-server"


def test_starts_at_the_same_time_share_one_install(tmp_path):
    installs = []
    program = rare_server(lambda *folders: installs.append(install_it(*folders)))

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: locate(program, tmp_path).read_text(), range(4)))

    assert found == ["whole"] * 4
    assert len(installs) == 1


def test_a_failed_install_gives_the_reason_and_the_command_and_is_tried_afresh(tmp_path):
    def break_off(prefix, scratch):
        prefix.mkdir()
        raise subprocess.CalledProcessError(100, "apt-get", stderr="Reading lists\nE: no network\n")

    with pytest.raises(CannotStart, match=r"(?s)E: no network.*apt-get install rare-server"):
        locate(rare_server(break_off), tmp_path)

    assert locate(rare_server(install_it), tmp_path).read_text() == "whole"
