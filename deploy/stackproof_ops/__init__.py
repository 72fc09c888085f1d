"""Runs the platform. The one package that may import every service."""
