"""The tournament routes, and the JSON and CSV that they read and write."""
