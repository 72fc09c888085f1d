"""Keeps a user's text from reversing the text beside it, wherever a client shows it.

Arabic and Hebrew need none of these characters: their letters carry their own direction.
"""

import re
from typing import Any, Final

from flask.json.provider import DefaultJSONProvider

# Unicode's Bidi_Control property.
CONTROLS: Final = (0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A))

_REMOVAL: Final = dict.fromkeys(CONTROLS)
# An escaped backslash is matched too, and kept, since a "u" after it starts no escape.
_IN_JSON: Final = re.compile(rf"\\(?:(\\)|u(?:{'|'.join(f'{code:04x}' for code in CONTROLS)}))")


def without_direction_controls(text: str) -> str:
    return text.translate(_REMOVAL)


class JsonProvider(DefaultJSONProvider):
    """Drops them from every answer, which covers run files and what older versions stored."""

    sort_keys = False

    def dumps(self, obj: Any, **options: Any) -> str:
        return _IN_JSON.sub(
            lambda found: found[0] if found[1] else "", super().dumps(obj, **options)
        )
