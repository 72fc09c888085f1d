"""Unpacks LZ-string's URI-safe form.

The libraries for it have no limit on their output, which grows with the square of the input.
"""

import re
import string
from typing import Final

from stackproof.imports.bits import Bits
from stackproof.runs.errors import RunError, quote

ALPHABET: Final = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+-"
BYTE, WIDE_CHARACTER, END = range(3)

# The base 64 form differs only in having "/" for "-", and "=" as padding.
_AS_BITS: Final = str.maketrans(
    {character: f"{value:06b}" for value, character in enumerate(ALPHABET)} | {"/": "111111"}
)
_FOREIGN: Final = re.compile(r"[^A-Za-z0-9+/-]")


def unpack(packed: str, most: int) -> str:
    """The text that was packed. It may have at most `most` characters."""
    packed = packed.rstrip("=$")
    if foreign := _FOREIGN.search(packed):
        raise RunError("malformed", f"{quote(foreign[0])} is not a character of packed text")
    try:
        text = "".join(_words(Bits(packed.translate(_AS_BITS)), most))
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except EOFError:
        raise RunError("malformed", "the text ends too soon; was it cut short?") from None
    except UnicodeDecodeError:
        raise _damaged() from None


def _words(bits: Bits, most: int) -> list[str]:
    dictionary = ["", "", ""]  # The places of the three codes that name no entry.
    words: list[str] = []
    size = 0
    while (code := bits.low_first(len(dictionary).bit_length())) != END:
        if code in (BYTE, WIDE_CHARACTER):
            word = chr(bits.low_first(8 if code == BYTE else 16))
            dictionary.append(word)
        elif code < len(dictionary):
            word = dictionary[code]
        elif code == len(dictionary) and words:
            word = words[-1] + words[-1][0]
        else:
            raise _damaged()
        if words:
            dictionary.append(words[-1] + word[0])
        words.append(word)
        if (size := size + len(word)) > most:
            raise RunError("too_large", f"unpacked, it has over {most:,} characters")
    return words


def _damaged() -> RunError:
    return RunError("malformed", "the text is damaged; copy all of it again")
