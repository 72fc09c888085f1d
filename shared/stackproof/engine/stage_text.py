"""The lines of a stage file, however an editor saved it, each able to point at its own faults."""

import re
import unicodedata
from typing import Final, NamedTuple

from stackproof.engine.errors import StageError
from stackproof.text import decode_text

MAX_STAGE_BYTES: Final = 64 * 1024

_LINE_BREAK: Final = re.compile(r"\r\r\n|\r\n|\r|\n")
_WORD: Final = re.compile(r"\S+")


class Text(NamedTuple):
    """A piece of a file, and where it starts."""

    line: int
    column: int
    text: str

    def fault(self, cause: str) -> StageError:
        return StageError(self.line, self.column, cause)

    def cut(self, start: int, end: int | None = None) -> "Text":
        """Part of the text, less the spaces around it."""
        part = self.text[start:end]
        indent = len(part) - len(part.lstrip())
        return Text(self.line, self.column + start + indent, part.strip())

    def words(self) -> list["Text"]:
        return [self.cut(*match.span()) for match in _WORD.finditer(self.text)]


def read_lines(data: bytes) -> list[Text]:
    """The lines that are not blank, from UTF-8, UTF-16 or UTF-32 with any kind of line ending."""
    if len(data) > MAX_STAGE_BYTES:
        raise StageError(1, 1, f"a stage file can be at most {MAX_STAGE_BYTES // 1024} KiB")
    try:
        text = decode_text(data)
    except UnicodeDecodeError as error:
        before = _split(error.object[: error.start].decode(error.encoding, "replace"))
        cause = "this is not Unicode text; save the file as UTF-8"
        raise StageError(len(before), len(before[-1]) + 1, cause) from None
    text = unicodedata.normalize("NFC", text)
    lines = (Text(number, 1, line).cut(0) for number, line in enumerate(_split(text), 1))
    return [line for line in lines if line.text]


def _split(text: str) -> list[str]:
    # Ctrl-Z ends some Windows files.
    return _LINE_BREAK.split(text.lstrip("\ufeff").removesuffix("\x1a"))
