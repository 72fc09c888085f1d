"""Webhooks: telling a community's own tools what happened."""
