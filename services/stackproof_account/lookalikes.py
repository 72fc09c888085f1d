"""Whether one name could pass for another, written in any letter case.

Names are ASCII, which keeps out the twins that other alphabets have of Latin letters. What is left
are I, l and 1; O and 0; rn and m; vv and w.
"""

STROKES_AND_RINGS = str.maketrans("i10", "llo")
I_AS_L = str.maketrans("iI", "lL")


def outline(name: str) -> str:
    """A form that all of a name's look-alikes share, along with a few names that are not."""
    return name.lower().replace("rn", "m").replace("vv", "w").translate(STROKES_AND_RINGS)


def look_alike(one: str, other: str) -> bool:
    # "mail" and "mall" share an outline only by way of "maIl", and no reader confuses them.
    neighbours = one != other and one.translate(I_AS_L) == other.translate(I_AS_L)
    return outline(one) == outline(other) and not neighbours
