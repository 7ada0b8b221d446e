"""Runs the manifests' containers as local processes, each with the command and environment that it is given.

Only what a kubelet and the image provide is made up: a loopback address for each pod, a folder for each
volume, the programs on PATH and the embedding model's folder. Weaviate is left out, since no package has it.
"""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import yaml

from deploy.programs import manifests, new_secrets
from greenroom_cli.stack.programs import MONGOD, NATS, locate
from greenroom_cli.stack.servers import USER_CACHE
from tests.shop import eventually


class Cluster(ExitStack):
    def __init__(self, folder, overlay="own-servers"):
        super().__init__()
        objects = list(yaml.safe_load_all(manifests(overlay)))
        self.folder, self.secrets, self.processes = folder, new_secrets(), {}
        self.config_maps = {each["metadata"]["name"]: each["data"] for each in objects if "data" in each}
        self.pods = {
            each["metadata"]["name"]: each["spec"]["template"]["spec"]
            for each in objects
            if "template" in each.get("spec", {})
        }
        self._network = "127.{}.{}".format(*divmod(os.getpid() % 60_000 + 256, 256))  # apart from other runs

    def address_of(self, name):
        return f"{self._network}.{[*self.pods].index(name) + 1}"

    def nats_url(self, user):
        password = self.secrets[f"NATS_{user.upper().replace('-', '_')}"]
        return f"nats://{user}:{password}@{self.address_of('nats')}:4222"

    def mongo_url(self, user):
        password = self.secrets[f"MONGO_{user.upper()}"]
        return f"mongodb://{user}:{password}@{self.address_of('mongo')}:27017/?directConnection=true"

    def start(self, name):
        pod = self.pods[name]
        [container] = pod["containers"]
        home = self.folder / name
        home.mkdir(exist_ok=True)
        local = self._translator(name, self._mounts(pod, container, home))
        environment = {key: local(value) for key, value in self.environment_of(container).items()}
        with (home / "log").open("a") as log:
            process = self.processes[name] = subprocess.Popen(
                [local(word) for word in container["command"] + container.get("args", [])],
                cwd=local(container.get("workingDir", "")) or home,
                env=_of_the_image(home) | environment,
                stdout=log,
                stderr=log,
            )
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def log_of(self, name):
        return (self.folder / name / "log").read_text()

    async def probe(self, name, kind):
        """Whether the manifest's own probe succeeds."""
        assert self.processes[name].poll() is None, self.log_of(name)
        [container] = self.pods[name]["containers"]
        get = container[f"{kind}Probe"]["httpGet"]
        [port] = (each["containerPort"] for each in container["ports"] if each["name"] == get["port"])
        try:
            async with httpx.AsyncClient(verify=False, trust_env=False) as client:
                return (await client.get(f"http://{self.address_of(name)}:{port}{get['path']}")).is_success
        except httpx.TransportError:
            return False

    async def ready(self, *names):
        for name in names:
            await eventually(lambda name=name: self.probe(name, "readiness"), seconds=150)

    def environment_of(self, container):
        found = {}
        for source in container.get("envFrom", []):
            found |= self.config_maps[source["configMapRef"]["name"]]
        for each in container["env"]:
            if "value" in each:
                found[each["name"]] = re.sub(r"\$\((\w+)\)", lambda named: found[named[1]], each["value"])
            elif (wanted := each["valueFrom"]["secretKeyRef"])["key"] in self.secrets or not wanted[
                "optional"
            ]:
                found[each["name"]] = self.secrets[wanted["key"]]
        return {key: value for key, value in found.items() if not key.startswith("GREENROOM_WEAVIATE")}

    def _mounts(self, pod, container, home):
        folders = {mount["name"]: home / mount["name"] for mount in container.get("volumeMounts", [])}
        for folder in folders.values():
            folder.mkdir(exist_ok=True)
        for volume in pod.get("volumes", []):
            for file, text in self.config_maps.get(volume.get("configMap", {}).get("name"), {}).items():
                (folders[volume["name"]] / file).write_text(text)
        return {
            mount["mountPath"]: str(folders[mount["name"]]) for mount in container.get("volumeMounts", [])
        }

    def _translator(self, name, mounts):
        hosts = {"nats": 4222, "mongo": 27017}
        local = {f"{host}:{port}": f"{self.address_of(host)}:{port}" for host, port in hosts.items()}
        local |= mounts | {"0.0.0.0": self.address_of(name)}
        pattern = re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, local))})")
        return lambda text: pattern.sub(lambda found: local[found[0]], text)


def _of_the_image(home):
    programs = [Path(sys.executable), locate(NATS, USER_CACHE), locate(MONGOD, USER_CACHE)]
    path = os.pathsep.join([*(str(each.parent) for each in programs), os.defpath])
    # For the model's one download, which the image's build would have made.
    downloads = {
        name: value for name, value in os.environ.items() if re.search("^HF_|^SSL_|(?i:proxy)", name)
    }
    return downloads | {"PATH": path, "HOME": str(home), "GREENROOM_CACHE_FOLDER": str(USER_CACHE)}
