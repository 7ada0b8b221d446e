"""Have a real API server, on loopback, judge the manifests, and compose its file: `make validate-deploy`."""

import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from deploy.programs import DEPLOY, manifests, new_secrets, program

Kubectl = Callable[..., subprocess.CompletedProcess[str]]

OVERLAYS = ("own-servers", "managed")
START_SECONDS = 120
TRY_OUT = ("apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--filename=-")


def validate() -> None:
    with TemporaryDirectory() as folder, api_server(Path(folder)) as kubectl:
        _require(kubectl("apply", f"--filename={DEPLOY / 'k8s/base/namespace.yaml'}"))
        for overlay in OVERLAYS:
            accepted = _require(kubectl(*TRY_OUT, given=manifests(overlay)))
            print(f"{overlay}: {len(accepted.splitlines())} objects accepted, with no warning")
        as_root = manifests("managed").replace("runAsNonRoot: true", "runAsNonRoot: false")
        if kubectl(*TRY_OUT, given=as_root).returncode == 0:
            sys.exit(
                "A pod that may run as root was accepted too, so the restricted profile is not in force."
            )
    compose, environment = program("docker-compose"), os.environ | new_secrets()
    subprocess.run([compose, "config", "--quiet"], cwd=DEPLOY.parent, env=environment, check=True)
    print("compose.yaml: accepted")


@contextmanager
def api_server(folder: Path) -> Iterator[Kubectl]:
    token, port = secrets.token_hex(16), _free_port()
    clients, peers = (f"http://127.0.0.1:{_free_port()}" for _ in range(2))
    (folder / "tokens").write_text(f"{token},validator,1,system:masters\n")
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    (folder / "key").write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    commands = {
        "etcd": f"--listen-client-urls={clients} --advertise-client-urls={clients} "
        f"--listen-peer-urls={peers} --initial-advertise-peer-urls={peers} --initial-cluster=default={peers}",
        "kube-apiserver": f"--etcd-servers={clients} --secure-port={port} --bind-address=127.0.0.1 "
        "--advertise-address=127.0.0.1 --endpoint-reconciler-type=none --cert-dir=. "
        "--service-cluster-ip-range=10.0.0.0/24 --token-auth-file=tokens "
        "--service-account-issuer=https://127.0.0.1 --service-account-key-file=key "
        "--service-account-signing-key-file=key",
    }
    access = [
        f"--server=https://127.0.0.1:{port}",
        f"--token={token}",
        "--certificate-authority=apiserver.crt",
    ]

    def kubectl(*arguments: str, given: str = "") -> subprocess.CompletedProcess[str]:
        command = [str(program("kubectl")), *access, *arguments]
        own_home = {"HOME": str(folder)}  # away from the user's clusters
        return subprocess.run(command, input=given, cwd=folder, env=own_home, capture_output=True, text=True)

    with (folder / "log").open("wb") as log, ExitStack() as servers:
        for name, flags in commands.items():
            server = subprocess.Popen([program(name), *flags.split()], cwd=folder, stdout=log, stderr=log)
            servers.enter_context(server)
            servers.callback(server.kill)
        deadline = time.monotonic() + START_SECONDS
        while kubectl("get", "--raw=/readyz").returncode:
            if time.monotonic() > deadline:
                sys.exit(f"The API server did not start:\n{(folder / 'log').read_text()[-2000:]}")
            time.sleep(0.5)
        yield kubectl


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _require(done: subprocess.CompletedProcess[str]) -> str:
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


if __name__ == "__main__":
    validate()
