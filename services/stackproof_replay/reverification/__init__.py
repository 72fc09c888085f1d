"""Sending stored runs through the workers again, to see what comes out differently."""
