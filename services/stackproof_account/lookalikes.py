"""Whether one name could pass for another.

Names are ASCII, which keeps out the twins that other alphabets have of Latin letters. What is left
are I, l and 1; O and 0; rn and m; vv and w.
"""

import re

LIGATURES = {"rn": "m", "vv": "w"}
STROKES_AND_RINGS = str.maketrans("i10", "llo")
# These share an outline only by way of a third character, and no reader confuses them.
DISTINCT = ({"i", "l"}, {"i", "L"}, {"I", "L"})


def outline(name: str) -> str:
    """A form that all of a name's look-alikes share, along with a few names that are not."""
    return _glyphs(name).lower().translate(STROKES_AND_RINGS)


def look_alike(one: str, other: str) -> bool:
    if outline(one) != outline(other):
        return False
    pairs = zip(_glyphs(one), _glyphs(other), strict=True)
    return one.lower() == other.lower() or not any(set(pair) in DISTINCT for pair in pairs)


def _glyphs(name: str) -> str:
    """The name as the eye takes it."""
    if name.replace("l", "").isupper() and name[1:].replace("l", "").isupper():
        name = name.replace("l", "I")  # Among capitals, that is what a small L reads as.
    return re.sub("(?i)rn|vv", lambda found: LIGATURES[found[0].lower()], name)
