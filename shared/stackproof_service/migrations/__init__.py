"""Alembic's environment, which every service's migrations run in."""
