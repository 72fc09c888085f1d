"""The browser's layout, run by Node on the brackets that the server really draws."""

import json
import subprocess
from collections import defaultdict
from itertools import pairwise

import pytest

from stackproof_scoring.tournaments.formats import brackets
from stackproof_web.app import STATIC
from tests.support.programs import need

SCRIPT = f"""
import {{ readFileSync }} from "node:fs";
import {{ formatOf }} from "{(STATIC / "tournaments/formats.js").as_uri()}";
import {{ arrange, openingRound }} from "{(STATIC / "tournaments/layout.js").as_uri()}";
const {{ matches, format }} = JSON.parse(readFileSync(0));
const spots = (rounds) => arrange(rounds).placed.map(({{ match, column, row, feeders }}) =>
  ({{ id: match.id, column, row, feeders: feeders.map((each) => [each.column, each.row]) }}));
const sections = formatOf({{ format }}).brackets(matches).filter(({{ rounds }}) => rounds.length);
console.log(JSON.stringify(sections.map(({{ rounds }}) =>
  ({{ spots: spots(rounds), opening: rounds[openingRound(rounds)].matches.length }}))));
"""


def lay_out(fixtures, finished=0):
    matches = [
        {
            "id": str(fixture.number),
            "bracket": fixture.bracket,
            "round": fixture.round,
            "status": "finished" if fixture.number <= finished else "waiting",
            "sides": [
                {"source": None if takes == "seed" else {"match": str(number), "takes": takes}}
                for takes, number in fixture.sources
            ],
        }
        for fixture in fixtures
    ]
    is_double = matches[-1]["bracket"] == "grand_final"
    format_name = "double_elimination" if is_double else "single_elimination"
    given = json.dumps({"matches": matches, "format": format_name})
    command = [need("node"), "--input-type=module", "--eval", SCRIPT]
    return json.loads(subprocess.check_output(command, input=given, text=True))


@pytest.mark.parametrize("entrants", [2, 5, 16, 23, 1000])
@pytest.mark.parametrize("is_double", [False, True])
def test_every_match_has_its_own_place_and_no_line_runs_through_one(entrants, is_double):
    if is_double:
        fixtures = brackets.double_elimination(entrants)
    else:
        fixtures = brackets.single_elimination(entrants, third_place=True)
    sections = lay_out(fixtures)
    drawn = sorted(int(spot["id"]) for section in sections for spot in section["spots"])
    assert drawn == [fixture.number for fixture in fixtures]
    for section in sections:
        rows = defaultdict(list)
        for spot in section["spots"]:
            rows[spot["column"]].append(spot["row"])
            for column, row in spot["feeders"]:
                assert column < spot["column"]
                for crossed in range(column + 1, spot["column"]):
                    rows[crossed].append(row)
        assert all(b - a >= 1 for taken in rows.values() for a, b in pairwise(sorted(taken)))


@pytest.mark.parametrize(
    ("entrants", "finished", "matches_shown"),
    [(32, 31, 16), (256, 0, 128), (256, 192, 32), (256, 255, 8)],
)
def test_a_large_bracket_opens_at_the_round_in_play(entrants, finished, matches_shown):
    [section] = lay_out(brackets.single_elimination(entrants), finished)
    assert section["opening"] == matches_shown
