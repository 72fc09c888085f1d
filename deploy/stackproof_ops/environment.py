"""Keeps the settings of other programs on the same machine from changing ours."""

import os

# Libraries read these by themselves, ahead of what they are told in code.
OTHERS = (
    "C_FAKEFORK",
    "CELERY_",
    "FLASK_",
    "FORKED_BY_MULTIPROCESSING",
    "FORWARDED_ALLOW_IPS",
    "GUNICORN_",
    "KOMBU_",
    "PROMETHEUS_",
    "UVICORN_",
    "WEB_CONCURRENCY",
    "prometheus_",
)


def drop_other_programs_settings() -> None:
    """Call it before those libraries are imported."""
    for name in [name for name in os.environ if name.startswith(OTHERS)]:
        del os.environ[name]
