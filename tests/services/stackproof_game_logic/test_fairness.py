"""What a broadcast shows of a shared seed, and which runs contradict one."""

import random
from dataclasses import replace

import pytest

from stackproof import bots
from stackproof.catalog import MODES
from stackproof.engine import Game
from stackproof.runs import Inputs
from stackproof_game_logic.broadcasts import fairness, parts, playing, views
from stackproof_game_logic.broadcasts.broadcast import Broadcast
from stackproof_service.clock import new_id
from stackproof_service.identity.tickets import Ticket

SEED = "5eed" * 8


def keys(text):
    """One input every 100 ms."""
    return [(100 * (index + 1), action) for index, action in enumerate(text.split())]


def sent(inputs="", *, clock=0, mode="marathon", **ticket):
    issued = Ticket(new_id(), "ann", mode, 1, SEED, 0, **{"game": "game"} | ticket)
    empty = Broadcast(ticket=issued, username="ann", is_bot=False)
    return parts.add(empty, 0, keys(inputs) if isinstance(inputs, str) else inputs, clock)


def seen(own, rival):
    part = views.part((own, fairness.public_extent(own, rival)), 0)
    return " ".join(action for _, action in part["inputs"]) if part["seed"] else None


@pytest.mark.parametrize(
    ("own", "rival", "public"),
    [
        ("left hard cw hard", "", None),
        ("left hard cw hard", "left left", None),
        ("left", "hard", None),
        ("left hard cw hard", "hard", "left hard"),
        ("left hard cw hard", "hard right right", "left hard"),
        ("left hard cw hard ccw", "hard hard", "left hard cw hard"),
        ("left hard cw", "hard hard", "left hard cw"),
        ("left hard cw quit", "hard", "left hard"),
        ("left hard cw hard ccw", "quit", "left hard cw hard ccw"),
        # After a hold, the second lock is of the seed's third piece.
        ("hard cw hold left hard", "hard hard", "hard cw"),
        ("hard cw hold left hard", "hard hard hold", "hard cw"),
        ("hard cw hold left hard", "hard hold hard", "hard cw hold left hard"),
        ("hold hard left hard", "hard hard", "hold hard"),
    ],
)
def test_a_piece_is_public_once_the_opponent_has_placed_it(own, rival, public):
    assert seen(sent(own), sent(rival)) == public


def test_nothing_is_public_while_the_opponent_does_not_broadcast():
    assert seen(sent("hard hard quit"), None) is None


def test_a_decided_game_and_one_on_a_seed_of_its_own_are_public():
    games = (
        replace(sent("cw"), is_decided=True),
        sent("cw", has_own_seed=True),
        sent("cw", game=None),
    )
    assert [seen(game, None) for game in games] == ["cw"] * 3


def test_a_piece_that_gravity_locked_is_committed_by_the_clock():
    own = sent("left hard cw hard")
    assert [seen(own, sent(clock=clock)) for clock in (15_000, 25_000)] == [None, "left hard"]


def test_parts_in_any_order_of_players_never_show_a_piece_early_or_take_one_back():
    dice = random.Random(16)
    for mode in ("marathon", "sprint", "marathon"):
        logs = [
            [
                tuple(entry)
                for entry in bots.play(mode, SEED, max_pieces=25, ms_per_piece=ms)["inputs"]
            ]
            for ms in (300, 500)
        ]
        logs[dice.randrange(2)].insert(0, (0, "hold"))
        pair, shown = [sent(mode=mode), sent(mode=mode)], [(0, 0), (0, 0)]
        while not all(one.count == len(log) for one, log in zip(pair, logs, strict=True)):
            side = dice.randrange(2)
            start = dice.randint(max(0, pair[side].count - 3), pair[side].count)
            if dice.random() < 0.2:
                playing._games.clear()  # As if another process took this part.
            pair[side] = parts.add(pair[side], start, logs[side][start : start + 9], 0)
            for index, (own, rival) in enumerate((pair, pair[::-1])):
                extent = fairness.public_extent(own, rival)
                assert extent.inputs >= shown[index][0]
                assert extent.clock >= shown[index][1]
                shown[index] = extent
                committed = replayed(rival, fairness.whole(rival))
                assert committed.end or dealt(replayed(own, extent)) <= dealt(committed)
        assert [extent.has_ended for extent in shown] == [True, True]


def replayed(broadcast, extent):
    game = Game(broadcast.ticket.mode, SEED)
    for stamp, action in broadcast.inputs(0, extent.inputs):
        game.press(action, at=stamp)
    game.advance(extent.clock)
    return game


def dealt(game):
    """How far into the seed's sequence the locked pieces reach."""
    return game.pieces + (
        game.held is not None and not (game.machine.hold_used and held_once(game))
    )


def held_once(game):
    return [action for _, action in game.inputs].count("hold") == 1


@pytest.mark.parametrize(
    ("said", "clock", "run", "contradicts"),
    [
        ("left hard", 0, keys("left hard"), False),
        ("left hard", 0, keys("left hard cw hard quit"), False),
        ("left hard", 300, keys("left hard cw"), False),
        ("hard quit left", 0, keys("hard quit"), False),
        ("left hard", 0, keys("right hard"), True),
        ("left hard", 0, [(100, "left"), (201, "hard")], True),
        ("left hard", 0, keys("left"), True),
        ("left hard", 0, keys("left quit"), True),
        ("left hard", 301, keys("left hard cw"), True),
        ("quit", 0, keys("hard hard quit"), True),
    ],
)
def test_a_run_must_begin_as_its_broadcast_did(said, clock, run, contradicts):
    log = Inputs.read(run, MODES["marathon"].rule_set(1))
    assert bool(fairness.contradiction(sent(said, clock=clock), log)) == contradicts


@pytest.mark.parametrize(
    ("mode", "ending", "contradicts"),
    [
        ("marathon", [(10_000, "quit")], False),
        ("marathon", [(10_000, "soft_off"), (10_000, "quit")], False),
        ("marathon", [(10_000, "hard"), (10_000, "quit")], True),
        ("marathon", [(9_000, "cw"), (10_000, "quit")], True),
        ("sprint", [(10_000, "quit")], True),
    ],
)
def test_a_score_may_be_cut_back_to_a_receipt_with_nothing_changed(mode, ending, contradicts):
    broadcast = sent([(500, "hard"), (12_000, "hard")], mode=mode)
    log = Inputs.read([(500, "hard"), *ending], MODES[mode].rule_set(1))
    assert bool(fairness.contradiction(broadcast, log)) == contradicts
