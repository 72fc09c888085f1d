"""Runs the platform. Nothing else may import more than one service."""
