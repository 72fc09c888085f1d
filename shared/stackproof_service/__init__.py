"""The kit that every service is built from."""
