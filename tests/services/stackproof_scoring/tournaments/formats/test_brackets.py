import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from stackproof_scoring.tournaments.formats.brackets import (
    Source,
    double_elimination,
    single_elimination,
)

BRACKETS = Path(__file__).parents[5].parent / "shared" / "data" / "brackets.jsonl"

quick = settings(derandomize=True, deadline=None, max_examples=25)
fields = st.integers(2, 40) | st.integers(2, 1024)


def play(fixtures, choose=min):
    """Each seed's place, and each match's (winner, loser)."""
    players, places, results = {}, {}, []
    for fixture in fixtures:
        pair = [s.number if s.takes == "seed" else players.pop(s) for s in fixture.sources]
        winner = choose(pair)
        loser = sum(pair) - winner
        players[Source("winner", fixture.number)] = winner
        players[Source("loser", fixture.number)] = loser
        places[winner], places[loser] = fixture.winner_place, fixture.exit_place
        results.append((winner, loser))
    return [places[seed] for seed in sorted(places)], results


def assert_places_count_those_above(places, entrants):
    ordered = sorted(places)
    assert len(ordered) == entrants
    assert ordered[:2] == [1, 2]
    assert ordered == [ordered.index(place) + 1 for place in ordered]


@pytest.mark.skipif(not BRACKETS.exists(), reason="../shared/data/brackets.jsonl is absent")
def test_brackets_agree_with_brackets_manager():
    cases = [json.loads(line) for line in BRACKETS.read_text().splitlines()]
    assert cases
    for case in cases:
        single = case["format"] == "single_elimination"
        entrants = case["entrants"]
        fixtures = (
            single_elimination(entrants) if single else double_elimination(entrants, reset=False)
        )
        first_round = {
            fixture.position: [source.number for source in fixture.sources]
            for fixture in fixtures
            if (fixture.bracket, fixture.round) == ("winners", 1)
        }
        places, _ = play(fixtures)
        assert first_round == {i: p for i, p in enumerate(case["first_round"]) if None not in p}
        assert len(fixtures) == case["real_matches"]
        assert (places if single else sorted(places)) == sorted(case["places"])


@quick
@given(fields, st.booleans(), st.randoms(use_true_random=True))
@example(2, True, None)
@example(3, True, None)
@example(1024, True, None)
def test_single_elimination_places_everyone(entrants, third_place, random):
    fixtures = single_elimination(entrants, third_place=third_place)
    places, _ = play(fixtures, random.choice if random else min)
    has_third = third_place and entrants >= 4
    assert len(fixtures) == entrants - 1 + has_third
    assert_places_count_those_above(places, entrants)
    assert (4 in places) == has_third


@quick
@given(fields, st.randoms(use_true_random=True))
@example(2, None)
@example(1024, None)
def test_double_elimination_takes_two_losses_from_all_but_the_finalists(entrants, random):
    places, results = play(
        double_elimination(entrants, reset=False), random.choice if random else min
    )
    losses = Counter(loser for _, loser in results)
    assert len(results) == 2 * entrants - 2
    assert {losses[seed] for seed in range(1, entrants + 1) if seed not in results[-1]} <= {2}
    assert_places_count_those_above(places, entrants)


@quick
@given(fields, st.sampled_from([single_elimination, double_elimination]))
def test_byes_go_to_the_top_seeds(entrants, draw):
    first_round = [f for f in draw(entrants) if (f.bracket, f.round) == ("winners", 1)]
    playing = sorted(source.number for fixture in first_round for source in fixture.sources)
    byes = (1 << (entrants - 1).bit_length()) - entrants
    assert playing == list(range(byes + 1, entrants + 1))


def test_the_reset_is_a_second_grand_final_between_the_same_players():
    *_, final, reset = double_elimination(8)
    assert (reset.bracket, reset.round) == ("grand_final", 2)
    assert set(reset.sources) == {("winner", final.number), ("loser", final.number)}
    assert (final.winner_place, reset.winner_place, reset.exit_place) == (None, 1, 2)


@pytest.mark.parametrize("entrants", [8, 16, 64])
def test_the_first_losers_to_drop_do_not_meet_someone_they_have_beaten(entrants):
    fixtures = double_elimination(entrants)
    _, results = play(fixtures)
    early = [
        frozenset(result)
        for fixture, result in zip(fixtures, results, strict=True)
        if fixture.bracket != "grand_final" and fixture.round <= 2
    ]
    assert len(set(early)) == len(early)
