"""The programs that check a deployment, installed from conda-forge into the user's cache on first use."""

import subprocess
from functools import partial
from pathlib import Path

from greenroom_cli.stack.programs import Program, from_conda_forge, installed
from greenroom_cli.stack.servers import USER_CACHE

DEPLOY = Path(__file__).parent
PACKAGES = {
    "kubectl": "kubernetes-client 1.34.*",
    "kube-apiserver": "kubernetes-server 1.34.*",
    "etcd": "etcd",
    "docker-compose": "docker-compose",
}


def program(name: str) -> Path:
    """Never the one on PATH, which may be of any version, or a wrapper that calls a real cluster."""
    by_hand = f"conda install -c conda-forge '{PACKAGES[name]}'"
    install = partial(from_conda_forge, PACKAGES[name])
    return installed(Program(name, name, f"bin/{name}", install, by_hand), USER_CACHE)


def manifests(overlay: str) -> str:
    return subprocess.check_output([program("kubectl"), "kustomize", DEPLOY / "k8s" / overlay], text=True)


def new_secrets() -> dict[str, str]:
    lines = subprocess.check_output([DEPLOY / "new-secrets.sh"], text=True).split()
    return dict(line.split("=") for line in lines)
