import re

import pytest

from stackproof_ops.services import APPS, SERVICES, STORING_SERVICES
from tests.support.docs import run_script
from tests.support.platform import ROOT
from tests.support.production import compose_config, read_compose


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("compose")


@pytest.fixture(scope="module")
def services(folder):
    return read_compose(folder)


def test_each_service_has_a_gunicorn_and_two_workers(services):
    for name in APPS:
        assert services[name]["command"][:3] == ["stackproof", "serve", name]
    for name in SERVICES:
        worker = services[f"{name}-worker"]
        assert worker["command"][:3] == ["stackproof", "work", name]
        assert worker["deploy"]["replicas"] == 2


def test_whatever_keeps_running_has_a_health_check_and_only_nginx_is_published(services):
    daemons = {name for name, service in services.items() if "restart" in service}
    assert services.keys() - daemons == {"migrate", "ops"}
    assert all("healthcheck" in services[name] for name in daemons)
    assert [name for name, service in services.items() if "ports" in service] == ["nginx"]


def test_a_service_is_told_of_no_database_but_its_own(services):
    for name, service in services.items():
        told = re.findall(r"STACKPROOF_(\w+)_DATABASE_URL", str(service.get("environment")))
        own = {name.removesuffix("-worker")} if name not in ("migrate", "ops") else SERVICES
        assert {database.lower() for database in told} == set(own) & set(STORING_SERVICES)


@pytest.mark.usefixtures("services")
def test_no_secret_has_a_default(folder):
    lines = (folder / ".env").read_text().splitlines()
    assert len({line.partition("=")[2] for line in lines}) == len(lines) == 6
    for line in lines:
        (folder / "less.env").write_text("\n".join(set(lines) - {line}))
        config = compose_config(folder / "less.env", "--quiet")
        assert config.returncode != 0
        assert line.partition("=")[0] in config.stderr


@pytest.mark.usefixtures("services")
def test_secrets_are_private_and_never_overwritten(folder):
    before = (folder / ".env").read_text()
    assert run_script(f"'{ROOT}/deploy/make-env.sh' || echo refused", "", folder) == "refused\n"
    assert (folder / ".env").read_text() == before
    assert (folder / ".env").stat().st_mode & 0o777 == 0o600


def test_the_image_does_not_run_as_root():
    last_stage = (ROOT / "deploy/Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert re.findall(r"(?m)^USER (\S+)", last_stage) == ["10001"]
