"""The order in which a large audience gets its turns."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from stackproof_service.serving.sharing import LARGEST_GROUP, MOST_STEPS, SMALL_AUDIENCE, Pacer


async def turns_of(paths):
    """The order of turns for callers who came while the audience's thread was busy."""
    pacer, order = Pacer(), []
    pacer.audience = SMALL_AUDIENCE + 1

    async def call(path):
        await pacer.wait_turn(path)
        order.append(path)

    with ExitStack() as busy:
        for _ in range(MOST_STEPS):
            busy.enter_context(pacer.stepping())
        callers = asyncio.gather(*map(call, paths))
        await asyncio.sleep(0)
        assert order == []
        pacer.charge(0.01)
    await callers
    return order


def test_spectators_of_one_game_go_through_together_in_groups_of_a_bounded_size():
    first = ["a"] * LARGEST_GROUP
    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread.
        order = pool.submit(asyncio.run, turns_of(["a", "b", *first[1:], "a", "b"])).result()
    assert order[:LARGEST_GROUP] == first
    assert order[LARGEST_GROUP] == "b"
    assert sorted(order[LARGEST_GROUP:]) == ["a", "b", "b"]
