"""The services of docker-compose.yml as local processes, with real PostgreSQL, Redis and nginx.

Commands, settings, replicas, order and health checks all come from that file. Only what Docker
would supply is replaced: names and ports become free ports on 127.0.0.1, volumes become folders.
"""

import grp
import json
import os
import pwd
import re
import signal
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

import psycopg
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.support.platform import (
    ROOT,
    LocalPlatform,
    Platform,
    environment_with,
    family_of,
    is_alive,
    signal_all,
    wait_until,
)
from tests.support.programs import need

# Health checks run with this, as in containers of a Docker that is set up for a proxy.
DEAD_PROXY = {"http_proxy": "http://127.0.0.1:1", "no_proxy": "", "NO_PROXY": ""}
STOP_SIGNALS = {"nginx": signal.SIGQUIT, "postgres": signal.SIGINT}  # As their images set them.


def compose_config(env_file, *arguments):
    return subprocess.run(
        [need("docker-compose"), "--env-file", env_file, "--profile", "ops", "config", *arguments],
        cwd=ROOT,
        env={"HOME": str(env_file.parent), "PATH": os.defpath},
        capture_output=True,
        text=True,
    )


def read_compose(folder):
    """The services of docker-compose.yml as Compose resolves them, with new secrets."""
    subprocess.run([ROOT / "deploy/make-env.sh"], cwd=folder, check=True, capture_output=True)
    config = compose_config(folder / ".env", "--format", "json")
    assert config.returncode == 0, config.stderr
    return json.loads(config.stdout)["services"]


@dataclass
class Container:
    service: str
    port: int | None
    log: Path
    process: subprocess.Popen | None = None

    @property
    def heartbeat(self):
        return self.log.with_suffix(".heartbeat")


class ProductionPlatform(Platform):
    def __init__(self, folder, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.services = read_compose(folder)
        programs = [sys.executable, need("redis-server"), need("nginx"), need("postgres").resolve()]
        path = [str(Path(program).parent) for program in programs] + [os.environ["PATH"]]
        self._base = environment_with(**{"rate_limits": "off", **settings})
        self._base["PATH"] = os.pathsep.join(path)
        self._reserved = []
        self.containers = [
            Container(
                name,
                self._reserve_port() if "expose" in service else None,
                folder / f"{name}-{replica}.log",
            )
            for name, service in self.services.items()
            if "healthcheck" in service
            for replica in range(service.get("deploy", {}).get("replicas", 1))
        ]
        self.url = f"http://{self.address('nginx')}"
        self.environment = self._environment("ops")
        self.redis_url = self.environment["STACKPROOF_REDIS_URL"]
        self.admin = None
        # Not under `folder`, which the users that nginx and PostgreSQL run as cannot enter.
        self.volumes = Path(tempfile.mkdtemp(prefix="stackproof-", dir="/tmp"))
        self.volumes.chmod(0o755)

    def start(self):
        if not (self.volumes / "postgres").exists():
            self.prepare_volumes()
        order = TopologicalSorter(
            {name: service.get("depends_on", {}) for name, service in self.services.items()}
        )
        order.prepare()
        while wave := order.get_ready():
            for container in self.replicas(*wave):
                self.launch(container)
            if "migrate" in wave:
                self._run(self.services["migrate"]["command"], env=self._environment("migrate"))
            for container in self.replicas(*wave):
                self.wait_for(container)
            order.done(*wave)
        wait_until(self.is_healthy)
        if not self.admin:
            created = self._run(["stackproof", "create-admin"], env=self.environment)
            self.admin = self._admin_with(created.stdout.strip())

    def stop(self):
        stores = self.replicas("redis", "postgres")
        self._stop(*(each for each in self.containers if each not in stores))
        self._stop(*stores)

    def close(self):
        super().close()
        for holder in self._reserved:
            holder.close()

    def restart(self):
        self.stop()
        self.start()

    def kill(self, name):
        """SIGKILL every replica, and start them again as Docker's restart policy would."""
        for container in self.replicas(name):
            self.crash(container)
            self.launch(container)
        for container in self.replicas(name):
            self.wait_for(container)

    def replicas(self, *names):
        return [container for container in self.containers if container.service in names]

    def launch(self, container, **settings):
        command = self._localise(self.services[container.service]["command"], container)
        container.heartbeat.unlink(missing_ok=True)
        with container.log.open("a") as log:
            container.process = subprocess.Popen(
                command,
                env=self._environment(container.service) | settings,
                cwd=self.volumes,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **(_unprivileged() if container.service == "postgres" else {}),
            )
        self._guard.watch(*(each.process for each in self.containers))

    def crash(self, container):
        if not container.process or container.process.poll() is not None:
            return
        container.process.send_signal(signal.SIGSTOP)  # So that it forks nothing that we miss.
        family = family_of(container.process.pid)
        signal_all(family, signal.SIGKILL)
        container.process.wait()
        wait_until(lambda: not any(map(is_alive, family)))

    def wait_for(self, container):
        """Wait until its health check passes."""
        check = self._localise(self.services[container.service]["healthcheck"]["test"], container)
        env = self._environment(container.service) | DEAD_PROXY

        def passes():
            assert container.process.poll() is None, container.log.read_text()[-4000:]
            with socket.socket() as probe:  # Far cheaper than the check, so it goes first.
                if container.port and probe.connect_ex(("127.0.0.1", container.port)):
                    return False
            return subprocess.run(check[1:], env=env, capture_output=True).returncode == 0

        wait_until(passes, timeout=180, interval=0.1)

    def address(self, name):
        return f"127.0.0.1:{self.replicas(name)[0].port}"

    def ask_directly(self, service, path):
        return requests.get(f"http://{self.address(service)}{path}", timeout=60)

    def metrics(self, service):
        """Each sample's value, by its name and the values of its labels."""
        families = text_string_to_metric_families(self.ask_directly(service, "/metrics").text)
        return {
            (sample.name, *sample.labels.values()): sample.value
            for family in families
            for sample in family.samples
        }

    def names(self):
        return list(dict.fromkeys(container.service for container in self.containers))

    def processes(self, name=None):
        containers = self.replicas(name) if name else self.containers
        return [process for each in containers for process in family_of(each.process.pid)]

    def database_url(self, service):
        return self.environment[f"STACKPROOF_{service.upper()}_DATABASE_URL"]

    def create_database(self, name, *, encoding="UTF8"):
        """Its URL, for the superuser."""
        socket_folder, port = self.volumes / "postgres", self.replicas("postgres")[0].port
        server = f"postgresql://postgres@/{{}}?host={socket_folder}&port={port}"
        with psycopg.connect(server.format("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return server.format(name)

    def log(self):
        return "\n".join(
            f"== {each.log.name}\n{each.log.read_text(errors='replace')[-350:]}"
            for each in self.containers
            if each.log.exists()
        )

    def whole_log(self):
        return "".join(each.log.read_text(errors="replace") for each in self.containers)

    def _reserve_port(self):
        """A bound socket that never listens keeps the port ours while its process is down."""
        holder = socket.socket()
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        if sys.platform == "linux":  # Elsewhere it would keep the process out too.
            self._reserved.append(holder)
        else:
            holder.close()
        return port

    def _environment(self, name):
        declared = self.services[name].get("environment", {})
        local = {"PGDATA": str(self.volumes / "postgres")} if name == "postgres" else {}
        return {key: self._resolve(value) for key, value in declared.items()} | local | self._base

    def _resolve(self, text):
        """Do what Docker's DNS would: turn `redis:6379` into that service's address."""
        for name in {container.service for container in self.containers if container.port}:
            inside = f"{name}:{self.services[name]['expose'][0]}"
            text = re.sub(rf"(?<![\w-]){inside}\b( resolve)?", self.address(name), text)
        return text

    def _localise(self, command, container):
        for exposed in self.services[container.service].get("expose", ()):
            command = [re.sub(rf"\b{exposed}\b", str(container.port), word) for word in command]
        return [
            word.replace("0.0.0.0", "127.0.0.1")
            .replace("/tmp/heartbeat", str(container.heartbeat))
            .replace("/etc/nginx", str(self.volumes))
            for word in command
        ]

    def prepare_volumes(self):
        config = Path(self.services["nginx"]["volumes"][0]["source"]).read_text()
        config = re.sub(r"\n *resolver .*", "", config)
        config = config.replace("listen 8080", f"listen {self.address('nginx')}")
        config = config.replace("/tmp/", f"{self.volumes}/")
        config = config.replace("worker_processes auto", "worker_processes 2")
        if os.geteuid() == 0:
            config = f"user nobody {_group_of_nobody()};\n{config}"
        (self.volumes / "nginx.conf").write_text(self._resolve(config))
        self._initialise_postgres()

    def _initialise_postgres(self):
        """What the postgres image does on an empty volume."""
        data, user, env = self.volumes / "postgres", _unprivileged(), self._environment("postgres")
        data.mkdir(mode=0o700)
        if user:
            os.chown(data, user["user"], user["group"])
        access = ["--username=postgres", "--auth-local=trust", "--auth-host=scram-sha-256"]
        self._run(["initdb", *access, "--encoding=UTF8", "--no-locale", "-N"], env=env, **user)
        with (data / "postgresql.conf").open("a") as config:
            config.write(f"unix_socket_directories = '{data}'\n")
        (container,) = self.replicas("postgres")
        self.launch(container)
        self.wait_for(container)
        (script,) = [v for v in self.services["postgres"]["volumes"] if "initdb.d" in v["target"]]
        self._run([script["source"]], env=env | {"PGHOST": data, "PGPORT": str(container.port)})
        self._stop(container)

    def _run(self, command, **options):
        done = subprocess.run(command, cwd=self.volumes, capture_output=True, text=True, **options)
        assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
        return done

    def _stop(self, *containers):
        running = [each for each in containers if each.process]
        for each in running:
            each.process.send_signal(STOP_SIGNALS.get(each.service, signal.SIGTERM))
        for each in running:
            try:
                each.process.wait(15)
            except subprocess.TimeoutExpired:
                self.crash(each)


TOPOLOGIES = {"up": LocalPlatform, "production": ProductionPlatform}


def _unprivileged():
    """The options that make a subprocess of root somebody else's."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _group_of_nobody():
    return grp.getgrgid(pwd.getpwnam("nobody").pw_gid).gr_name
