"""A service's database."""
