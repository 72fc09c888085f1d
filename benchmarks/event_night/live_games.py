"""64 matches at once on shared seeds, each broadcast by both players and watched on its page."""

import asyncio
import multiprocessing
import random
import time
from bisect import bisect_left
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from functools import lru_cache, partial
from itertools import count

import uvloop

from benchmarks.event_night import cup
from benchmarks.event_night.spectators import audience, read_json
from benchmarks.harness import report
from stackproof import bots

GAMES, SPECTATORS = 64, 2000
GAME_MS, MS_PER_PIECE = 30_000, 400
# Two games for each match, so that spectators also follow a verdict to the next game.
FORM = {"format": "swiss", "rounds": 1, "best_of": 3, "seeds": "shared"}

_numbers = count()


def measure(platform):
    accounts, path = cup.enter(platform, 2 * GAMES, FORM, bot=True)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as planner:
        planner.submit(_plan, "1" * 32).result()
        event = BroadcastCup(platform, path, planner)
        event.start()
        with audience(platform.url, path, SPECTATORS, on_a_match_page) as seen:
            uvloop.run(event.play(accounts))

    behind, since_played = [], []
    for received_at, broadcast_id, index in seen["delays"]:
        game = event.games[broadcast_id]
        behind.append(1000 * (received_at - game.public_at(index)))
        since_played.append(1000 * (received_at - game.played_at(index)))
    assert seen["games"] == 2 * SPECTATORS, f"only {seen['games']} games were seen to their end"
    cup.report_on(event, GAMES, SPECTATORS, behind, seen["refused"])
    print(
        f"  ms from an input to a spectator, with the wait for parts {cup.spread(since_played)}\n"
        f"  ms to answer a part {cup.spread(event.part_ms)}"
    )
    report("Inputs seen too early", sum(ms < 0 for ms in behind), at_most=0, unit="times")
    report("Spectators behind, 95%", cup.percentile(behind, 95) / 1000, at_most=2, unit="s")


class Game:
    """One player's inputs, and when each part of them was sent. Times are `time.time()`."""

    def __init__(self, inputs, starts_at):
        self.inputs, self.starts_at = inputs, starts_at
        self.counts, self.sent_at = [], []
        self.opponent = None

    def played_at(self, index):
        return self.starts_at + self.inputs[index][0] / 1000

    def public_at(self, index):
        """When it and the opponent's whole piece had been sent. Both play the same keys."""
        theirs = self.opponent.inputs
        locks = (at for at in range(index, len(theirs)) if theirs[at][1] == "hard")
        lock = next(locks, len(theirs) - 1)
        return max(self._sent_at(index), self.opponent._sent_at(lock))

    def _sent_at(self, index):
        return self.sent_at[bisect_left(self.counts, index + 1)]


class BroadcastCup(cup.Cup):
    """A bot plans each seed's game during the countdown. The worse player omits the last piece."""

    TICKET_REQUEST = {"countdown_ms": 5000}  # noqa: RUF012

    def __init__(self, platform, path, planner):
        super().__init__(platform, path)
        self._plan = lru_cache(None)(partial(planner.submit, _plan))
        self._first_on_seed = {}
        self.games = {}  # By the id of the broadcast.
        self.part_ms = []

    async def play_game(self, client, account, ticket):
        inputs = await asyncio.wrap_future(self._plan(ticket["seed"]))
        locks = [index for index, (_, action) in enumerate(inputs) if action == "hard"]
        last = locks[-1 if self.is_better(ticket, account["id"]) else -2]
        starts_at = datetime.fromisoformat(ticket["issued_at"]).timestamp()
        game = Game([*inputs[: last + 1], [GAME_MS, "quit"]], starts_at)
        if (first := self._first_on_seed.setdefault(ticket["seed"], game)) is not game:
            first.opponent, game.opponent = game, first
        sending = asyncio.create_task(self._broadcast(client, account["token"], ticket, game))
        self.background.append(sending)  # As in the browser, a run does not wait for a part.
        await asyncio.sleep(starts_at + GAME_MS / 1000 - time.time())
        return game.inputs

    async def _broadcast(self, client, token, ticket, game):
        """A part each second, out of step with the opponent's, which doubles the updates."""
        clock, sent = random.randrange(-1000, 0), 0
        while clock < GAME_MS:
            clock = min(GAME_MS, clock + 1000)
            await asyncio.sleep(game.starts_at + clock / 1000 - time.time())
            played = sum(stamp <= clock for stamp, _ in game.inputs)
            part = {"from": sent, "inputs": game.inputs[sent:played], "clock": clock}
            game.counts.append(sent := played)
            game.sent_at.append(time.time())
            body = part | {"ticket": ticket["ticket"]}
            status, answer = await client.call("POST", "/broadcasts", token, json=body)
            assert status == 200, answer
            self.part_ms.append(1000 * (time.time() - game.sent_at[-1]))
            self.games[answer["id"]] = game


def _plan(seed):
    pieces = GAME_MS // MS_PER_PIECE - 1
    return bots.play("marathon", seed, ms_per_piece=MS_PER_PIECE, max_pieces=pieces)["inputs"]


async def on_a_match_page(client, path, seen):
    """Makes the page's two requests. For each board in an answer, notes its oldest new input."""
    number = next(_numbers) % GAMES
    [match] = (await _get(client, f"{path}/matches?limit=1&cursor={number}"))["entries"]
    yield
    followed = set()
    async with asyncio.TaskGroup() as boards:
        while match["status"] != "finished":
            for ids in {",".join(game["broadcasts"]) for game in match["games"]} - followed:
                followed.add(ids)
                boards.create_task(_follow_boards(client, ids, seen))
            query = f"version={match['version']}&wait=25"
            match = await _get(client, f"{path}/matches/{match['id']}?{query}")


async def _follow_boards(client, ids, seen):
    path, cursor, has_ended = f"/broadcast-updates/{ids}?wait=25", "", False
    while not has_ended:
        answer = await _get(client, path + cursor)
        parts, now = answer["broadcasts"], time.time()
        seen["delays"] += [(now, one["id"], one["from"]) for one in parts if one and one["inputs"]]
        cursor, has_ended = (
            f"&cursor={answer['cursor']}",
            all(one and one["ended"] for one in parts),
        )
    seen["games"] += 1


async def _get(client, path):
    status, body = await client.fetch("GET", path, auto_decompress=False)
    assert status == 200, body
    return read_json(body)
