"""TETR.IO's and Jstris's rules, for games that were played there."""
