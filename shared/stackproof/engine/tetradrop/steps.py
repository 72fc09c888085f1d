"""A step of a log, such as `push R half`: how it is written and what it costs."""

import re
from difflib import get_close_matches
from typing import Final, NamedTuple

from stackproof.engine.tetradrop.space import CELL, LEFT, RIGHT, Way, column


class Refusal(Exception):
    """Why a step cannot be taken, in a player's words, and the number of the rule if any."""

    def __init__(self, rule: int | None, reason: str) -> None:
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} (rule T{self.rule})" if self.rule else self.reason


class Step(NamedTuple):
    verb: str
    side: Way | None = None
    amount: int = 0  # cells jumped, half cells pushed or pulled, or a position on a track
    target: int = 0  # the x of what is Dropped, or a Moving Platform's number

    @property
    def way(self) -> Way:
        """The side, for the verbs that always have one."""
        assert self.side is not None
        return self.side

    @property
    def cost(self) -> int:
        return 0 if self.verb in _FREE else 1

    def __str__(self) -> str:
        words = {
            "D": self.side.name[0].upper() if self.side else "",
            "N": self.amount,
            "HOW_FAR": "full" if self.amount == CELL else "half",
            "X": column(self.target),
            "ID": self.target,
        }
        slots = _GRAMMAR[self.verb].slots
        return " ".join([self.verb, *(str(words[slot]) for slot in slots)]).rstrip()


class _Form(NamedTuple):
    slots: tuple[str, ...]
    example: str


_GRAMMAR: Final = {
    "walk": _Form(("D",), "walk R"),
    "jump": _Form(("N",), "jump 2"),
    "leap": _Form(("D", "N"), "leap R 3"),
    "shift": _Form(("D",), "shift R"),
    "wall": _Form(("D",), "wall L"),
    "climb": _Form(("D",), "climb R"),
    "fall": _Form(("D",), "fall L"),
    "push": _Form(("D", "HOW_FAR"), "push R half"),
    "pull": _Form(("D", "HOW_FAR"), "pull L full"),
    "drop": _Form(("X",), "drop 7.5"),
    "arm": _Form(("X", "D"), "arm 7 L"),
    "detonate": _Form((), "detonate"),
    "platform": _Form(("ID", "N"), "platform 1 0"),
}
_FREE: Final = frozenset({"shift", "fall", "platform"})
_NUMBER: Final = re.compile("[0-9]{1,4}")
_SPELLINGS: Final = {
    "D": re.compile("[lr]"),
    "N": _NUMBER,
    "HOW_FAR": re.compile("half|full"),
    "X": re.compile(r"[0-9]{1,4}(\.[05])?"),
    "ID": _NUMBER,
}


def parse_step(action: str) -> Step:
    """Read a step in any letter case and spacing. Whether it is legal is for the rules to say."""
    verb, *words = action.lower().split() or [""]
    if verb not in _GRAMMAR:
        nearest = get_close_matches(verb[:20], _GRAMMAR, n=1)
        advice = f'did you mean "{nearest[0]}"?' if nearest else f"use {', '.join(_GRAMMAR)}"
        raise Refusal(None, f"there is no such step; {advice}")
    if verb == "fall" and not words:
        return Step(verb)
    slots, example = _GRAMMAR[verb]
    given = dict(zip(slots, words, strict=False))
    if len(words) != len(slots) or not all(_SPELLINGS[s].fullmatch(w) for s, w in given.items()):
        raise Refusal(None, f'this step is written like "{example}"')
    return Step(
        verb,
        side={"l": LEFT, "r": RIGHT}.get(given.get("D", "")),
        amount={"half": 1, "full": CELL}.get(given.get("HOW_FAR", ""), int(given.get("N", 0))),
        target=int(float(given["X"]) * CELL) if "X" in given else int(given.get("ID", 0)),
    )
