"""A service's HTTP side: its Flask app, request bodies, lists, limits and errors."""
