"""The browser client: static files that use the public API alone."""
