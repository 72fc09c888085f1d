"""Bytes to JSON, in any Unicode encoding. What a later reader could not handle is refused."""

import codecs
import json
import math
import re
from collections import Counter
from functools import cache
from typing import Final, NoReturn

from stackproof.runs.errors import RunError, quote
from stackproof.runs.limits import MAX_BYTES, MAX_DEPTH, MAX_INPUTS
from stackproof.text import decode_text

# Room for a full log, a full setup and the smaller fields.
MAX_CONTAINERS: Final = MAX_INPUTS + 10_000

_DIGITS_AS_ZERO: Final = bytes.maketrans(b"123456789", b"0" * 9)
_BRACES_AS_BRACKETS: Final = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE: Final = bytes(set(range(256)) - set(b'"[]{}'))
_STRING_OR_NUMBER: Final = re.compile(r'"(?:[^"\\]++|\\.)*+"|[-+.\w]+')
_SURROGATE_ESCAPE: Final = re.compile(r"\\u[dD][89a-fA-F]")


def read_text(data: bytes) -> str:
    """`decode_text`, with a `RunError` that says what to do about bytes that are not text."""
    try:
        return decode_text(data)
    except UnicodeDecodeError as error:
        if data.startswith(b"\x1f\x8b"):
            detail = "this is gzip data, not text; decompress it first"
        else:
            name = codecs.lookup(error.encoding).name.upper()
            detail = f"byte {error.start} is not valid {name}; save the text as UTF-8"
        raise RunError("malformed", detail) from None


def decode_json(data: bytes) -> object:
    """One JSON document, in any encoding that `decode_text` reads."""
    check_size(len(data))
    return parse_json(read_text(data))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RunError("too_large", f"{size:,} bytes is over the limit of {MAX_BYTES:,} (8 MiB)")


def parse_json(text: str, first_line: int = 1) -> object:
    """JSON that is safe to store and to encode again: shallow, finite, 64-bit and whole Unicode."""
    raw = text.encode()
    check_size(len(raw))
    if not text.strip():
        raise RunError("malformed", "expected JSON, but there is nothing to read")
    if raw.count(b"[") + raw.count(b"{") > MAX_CONTAINERS:
        _check_depth(raw)
        raise RunError("too_large", f"too many items; a run has at most {MAX_INPUTS:,} inputs")
    # A hook on every integer would triple the time, so it is set only when one may be too long.
    may_overflow = b"0" * 19 in raw.translate(_DIGITS_AS_ZERO)
    try:
        value = _decoder(may_overflow).decode(text)
    except json.JSONDecodeError as error:
        raise _fault_at(text, error.pos, first_line, f"not JSON: {_syntax_fault(error)}") from None
    except _BadNumber as error:
        number, cause = error.args
        cause = f"the number {quote(number)} {cause}"
        raise _fault_at(text, _find_number(text, number), first_line, cause) from None
    except RecursionError:
        raise _too_deep() from None
    _check_depth(raw)
    if _SURROGATE_ESCAPE.search(text):
        _check_unicode(value)
    return value


@cache
def _decoder(checks_integers: bool) -> json.JSONDecoder:
    return json.JSONDecoder(
        parse_int=_small_integer if checks_integers else None,
        parse_float=_finite_float,
        parse_constant=_refuse_constant,
        object_pairs_hook=_unique_fields,
    )


class _BadNumber(Exception):
    """A number's text and what is wrong with it. The parser's hooks are not told where it is."""


def _find_number(text: str, number: str) -> int:
    return next((it.start() for it in _STRING_OR_NUMBER.finditer(text) if it[0] == number), 0)


def _fault_at(text: str, position: int, first_line: int, cause: str) -> RunError:
    line = first_line + text.count("\n", 0, position)
    column = position - text.rfind("\n", 0, position)
    return RunError("malformed", f"line {line}, column {column}: {cause}")


def _syntax_fault(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].rstrip()
    if not rest:
        return "the text ends too soon; was it cut short?"
    if rest.startswith(("//", "/*", "#")):
        return "remove the comment"
    if rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return f"remove the comma before {quote(rest[0])}"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"{cause[0].lower()}{cause[1:]} at {quote(rest[:12])}"


def _check_depth(raw: bytes) -> None:
    """Reduce the text to its brackets, then peel off the innermost pairs one level at a time."""
    unescaped = raw.replace(b"\\\\", b"").replace(b'\\"', b"")
    skeleton = unescaped.translate(_BRACES_AS_BRACKETS, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(skeleton.split(b'"')[::2])
    for _ in range(MAX_DEPTH):
        if b"[" * (MAX_DEPTH + 1) in brackets:
            break
        brackets = brackets.replace(b"[]", b"")
        if not brackets:
            return
    raise _too_deep()


def _too_deep() -> RunError:
    return RunError("malformed", f"the JSON is nested more than {MAX_DEPTH} levels deep")


def _check_unicode(value: object) -> None:
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        half = quote(error.object[error.start])
        raise RunError("malformed", f"{half} is half of a surrogate pair, not text") from None


def _small_integer(digits: str) -> int:
    if len(digits) > 20 or not -(2**63) <= int(digits) < 2**63:
        raise _BadNumber(digits, "does not fit in 64 bits")
    return int(digits)


def _finite_float(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise _BadNumber(digits, "is too large")
    return number


def _refuse_constant(name: str) -> NoReturn:
    raise _BadNumber(name, "is not allowed in JSON")


def _unique_fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise RunError("malformed", f"the field {quote(name)} is given more than once")
    return fields
