"""What the symbols of a stage's map stand for: the built-in ones, and those its legend adds."""

import re
from typing import Final

from stackproof.engine.stage_text import Text
from stackproof.engine.tetradrop.space import DOWN, LEFT, RIGHT, UP, WAYS
from stackproof.engine.tetradrop.stage import Sign
from stackproof.engine.tetradrop.things import BUTTONS, TRAITS, Kind, Power, Thing
from stackproof.runs.errors import quote, unknown_name

EMPTY, PLATFORM, DOOR, GATE, DECK, RAIL, SHAFT = ".#DG=-|"
MAX_LABEL: Final = 60

Legend = dict[str, Thing | Sign]

BUILT_IN: Final[Legend] = {
    "B": Thing(0, 0, Kind.STANDARD),
    "H": Thing(0, 0, Kind.SUPER_HARD),
    "S": Thing(0, 0, Kind.SONIC),
    "X": Thing(0, 0, Kind.DARK),
    "M": Thing(0, 0, Kind.DENSE),
    "o": Thing(0, 0, Kind.BUBBLE),
    "O": Thing(0, 0, Kind.HEAVY_BUBBLE),
    "K": Thing(0, 0, Kind.KEY),
    "*": Thing(0, 0, Kind.BOMB),
    "I": Thing(0, 0, Kind.IONIZER),
    "U": Thing(0, 0, Kind.DISPENSER),
    "<": Thing(0, 0, Kind.BOUNCER, LEFT),
    ">": Thing(0, 0, Kind.BOUNCER, RIGHT),
    "^": Thing(0, 0, Kind.BOUNCER, UP),
    "v": Thing(0, 0, Kind.BOUNCER, DOWN),
}
TERRAIN: Final = frozenset((EMPTY, PLATFORM, DOOR, GATE, DECK, RAIL, SHAFT))

_KINDS: Final = {k.replace("_", "-"): k for k in Kind if k is not Kind.MOVING_PLATFORM}
_SIGNS: Final = ("cable", "lamp")
_ARROWS: Final = {way.name: way for way in WAYS}
# An entry has at most one word in each role, in any order.
_ROLES: Final = {
    **dict.fromkeys([*_KINDS, *_SIGNS, "label"], "kind"),
    **dict.fromkeys(_ARROWS, "arrow"),
    **dict.fromkeys(("on", "off"), "power"),
    "loomed": "loomed",
    "unmagnetized": "unmagnetized",
}
_JOINERS: Final = "\u200c\u200d"  # part of Persian and Indic spelling, and of some emoji
_CIRCUIT: Final = re.compile("[1-9][0-9]?")


def read_legend(entries: list[Text]) -> Legend:
    legend = dict(BUILT_IN)
    for entry in entries:
        symbol, rest = entry.text[0], entry.cut(1)
        if not rest.text.startswith("="):
            raise rest.fault('a legend entry is one symbol and its meaning: "a = loomed sonic"')
        if symbol in legend or symbol in TERRAIN or symbol in "/:":
            raise entry.fault(f"the symbol {quote(symbol)} is taken; choose another")
        legend[symbol] = _read_meaning(rest.cut(1))
    return legend


def plain_text(value: Text, what: str, longest: int) -> str:
    """An author's own words, which are shown to players."""
    for index, character in enumerate(value.text):
        if not (character.isprintable() or character.isspace() or character in _JOINERS):
            raise value._replace(column=value.column + index).fault(
                f"{what} cannot contain the character {quote(character)}"
            )
    if not 0 < len(value.text) <= longest:
        raise value.fault(f"{what} takes 1 to {longest} characters")
    return " ".join(value.text.split())


def _read_meaning(meaning: Text) -> Thing | Sign:
    words = meaning.words()
    if words and words[0].text.lower() == "label":
        return Sign((0, 0), "label", text=plain_text(meaning.cut(5), "a label", MAX_LABEL))
    roles = _by_role(words)
    if "kind" not in roles:
        raise meaning.fault(f"say what kind of object this is: {', '.join([*_KINDS, *_SIGNS])}")
    kind = roles["kind"]
    if kind.text == "label":
        raise kind.fault('a label is written "label" and then its text')
    if kind.text in _SIGNS:
        _check_roles(roles, f"a {kind.text}", needs={"circuit"}, may_have=set())
        return Sign((0, 0), kind.text, circuit=int(roles["circuit"].text))
    return _thing(_KINDS[kind.text], roles)


def _by_role(words: list[Text]) -> dict[str, Text]:
    roles: dict[str, Text] = {}
    for word in words:
        spelling = word.text.lower().replace("_", "-")
        role = "circuit" if _CIRCUIT.fullmatch(spelling) else _ROLES.get(spelling)
        if role is None and spelling.isdigit():
            raise word.fault("circuits are numbered from 1 to 99")
        if role is None:
            raise word.fault(unknown_name("word", word.text, _ROLES))
        if role in roles:
            raise word.fault(f'"{spelling}" does not go with "{roles[role].text}"')
        roles[role] = word._replace(text=spelling)
    return roles


def _thing(kind: Kind, roles: dict[str, Text]) -> Thing:
    traits = TRAITS[kind]
    needs = {"arrow"} if kind in (Kind.BOUNCER, Kind.BARRIER) else set()
    if kind in BUTTONS:
        needs.add("circuit")
    elif "circuit" in roles or "power" in roles:
        needs |= {"circuit", "power"}
    options = {"loomed": not traits.structure, "unmagnetized": traits.magnetic}
    _check_roles(roles, f"a {traits.name}", needs, {role for role in options if options[role]})
    words = {role: word.text for role, word in roles.items()}
    return Thing(
        0,
        0,
        kind,
        arrow=_ARROWS.get(words.get("arrow", "")),
        circuit=int(words.get("circuit", 0)),
        power=Power(words.get("power", "on")),
        loomed="loomed" in words,
        magnetized="unmagnetized" not in words,
    )


def _check_roles(roles: dict[str, Text], name: str, needs: set[str], may_have: set[str]) -> None:
    for role, word in roles.items():
        if role not in {"kind", *needs, *may_have}:
            raise word.fault(f'"{word.text}" does not apply to {name}')
    for role, wanted in (
        ("arrow", "a direction: left, right, up or down"),
        ("circuit", "the number of its circuit"),
        ("power", '"on" or "off" beside the number of its circuit'),
    ):
        if role in needs and role not in roles:
            raise roles["kind"].fault(f"{name} needs {wanted}")
