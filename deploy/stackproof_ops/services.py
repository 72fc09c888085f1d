"""The services by name. Each is imported when asked for, so a process holds only its own."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from flask import Flask

    from stackproof_service.service import Service
    from stackproof_service.storage.database import Database
    from stackproof_web.previews.subjects import ReadApi

SERVICES: Final = ("account", "game-logic", "replay", "scoring")
STORING_SERVICES: Final = ("account", "replay", "scoring")
APPS: Final = (*SERVICES, "web")


def load_service(name: str) -> "Service":
    service: Service = import_module(f"stackproof_{name.replace('-', '_')}.service").SERVICE
    return service


def load_database(name: str) -> "Database":
    database = load_service(name).database
    assert database, f"{name} stores nothing"
    return database


def lift_timeouts() -> None:
    """For a process that backs up or restores, before it first connects."""
    from stackproof_service.storage.database import Database

    Database.is_patient = True


def load_app(name: str) -> "Flask":
    from stackproof_service.http.app import create_app

    return create_app(load_service(name))


def load_web_app(read_api: "ReadApi | None") -> "Flask":
    """Without a way to read the API, its pages have no previews."""
    from stackproof_service.settings import settings
    from stackproof_web.app import create_app
    from stackproof_web.previews.pages import Previews

    app = create_app(openapi=Path(__file__).with_name("openapi.json"))
    if read_api:
        Previews(read_api, settings().public_url).add_to(app)
    return app
