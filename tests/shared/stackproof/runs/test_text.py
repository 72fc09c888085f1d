import gzip

import pytest

from stackproof.runs import MAX_BYTES, RunError, decode_json


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_unicode_encoding_is_read(encoding):
    assert decode_json('\r\n{"name": "Zoë"}\r\n'.encode(encoding)) == {"name": "Zoë"}


@pytest.mark.parametrize(
    ("data", "detail"),
    [
        (b" ", "nothing to read"),
        (b'{"a": 1,\n "b": oops}', 'line 2, column 7: not JSON: expecting value at "oops}"'),
        (b'{"a": [1, 2', "ends too soon"),
        (b'{"a": "\xe9"}', "byte 7 is not valid UTF-8"),
        (gzip.compress(b"{}", mtime=0), "gzip"),
        (b'["NaN",\n NaN]', 'line 2, column 2: the number "NaN" is not allowed'),
        (b"// mine\n{}", "line 1, column 1: not JSON: remove the comment"),
        (b"[1e999]", "too large"),
        (b"[9223372036854775808]", "does not fit in 64 bits"),
        (b"9" * 100_000, "does not fit in 64 bits"),
        (b'["\\ud800"]', "half of a surrogate pair"),
        (b'{"a": 1, "a": 2}', '"a" is given more than once'),
        (b'{"a":' * 33 + b"1" + b"}" * 33, "nested more than 32"),
        (b"[[]," * 32 + b"1" + b"]" * 32, "nested more than 32"),
        (b"[" * 100_000, "nested more than 32"),
        (b"[" * 1_000_000, "nested more than 32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_json_is_refused_with_its_cause(data, detail):
    with pytest.raises(RunError) as caught:
        decode_json(data)
    assert caught.value.code == "malformed"
    assert detail in caught.value.detail


def test_what_only_looks_dangerous_is_read():
    assert decode_json(b'["\\\\", "\\"' + b"[" * 99 + b'", "]"]') == ["\\", '"' + "[" * 99, "]"]
    assert decode_json(b'["\\ud83d\\ude00", 9223372036854775807]') == ["\U0001f600", 2**63 - 1]
    assert str(decode_json(b"[" * 32 + b"]" * 32)) == "[" * 32 + "]" * 32


@pytest.mark.parametrize(
    "data", [b" " * MAX_BYTES + b"1", b"[" + b"{}," * 300_000 + b"1]"], ids=["bytes", "items"]
)
def test_an_oversized_body_is_too_large(data):
    with pytest.raises(RunError) as caught:
        decode_json(data)
    assert caught.value.code == "too_large"
