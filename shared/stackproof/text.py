"""Bytes to text, for every file and body that people send."""

import json


def decode_text(data: bytes, errors: str = "strict") -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Raises `UnicodeDecodeError`."""
    return data.decode(json.detect_encoding(data), errors).lstrip("\ufeff")
