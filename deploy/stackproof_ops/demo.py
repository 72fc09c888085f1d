"""`up --demo`: a bot puts three runs on empty boards, through the public API like any client."""

import secrets
from collections.abc import Callable
from typing import Final

from stackproof.bots import play
from stackproof.catalog import MODES
from stackproof.cli.printing import duration
from stackproof.client import ApiError, Client, ClientError
from stackproof.client.shapes import Record

DEMO_MODES: Final = ("sprint", "challenge", "1024-sprint")
NAME = "demo-bot"
# One that the bot completes, and that no page of the docs has: its runs would be duplicates.
SEED = "de30b075eed0f1750f7b0a2d5c4e9a61"


def play_demo(url: str, say: Callable[[str], None]) -> None:
    try:
        with Client(url) as client:
            if empty := [mode for mode in DEMO_MODES if _is_empty(client, mode)]:
                name = _sign_up(client)
                say(f"\n{name} plays, and the workers re-simulate its runs:")
                for mode in empty:
                    say(f"  {MODES[mode].name:<12} {_verdict(client.submit(play(mode, SEED)))}")
    except ClientError as error:
        say(f"The demo stopped: {error}")
        return
    say("\nThe bots' boards:")
    for mode in DEMO_MODES:
        board = f"leaderboards/{mode}?division=bot&timing=any"
        say(f"  {MODES[mode].name:<12} {url}/{board}\n  {'as JSON':<12} {url}/api/v1/{board}")


def _is_empty(client: Client, mode: str) -> bool:
    return not client.leaderboard_page(mode, division="bot", timing="any", limit=1)["entries"]


def _sign_up(client: Client) -> str:
    name, password = NAME, secrets.token_urlsafe()
    try:
        client.sign_up(name, password, bot=True)
    except ApiError as error:
        if error.status != 409:
            raise
        name = f"{NAME}-{secrets.token_hex(3)}"
        client.sign_up(name, password, bot=True)
    return name


def _verdict(record: Record) -> str:
    result = record["result"]
    if record["status"] != "verified" or not result:
        return f"{record['status']}: {record['reason'] or 'no verdict yet'}"
    ranked_by_time = MODES[record["mode"]].ranked_by == "time"
    measure = duration(result["time_ms"]) if ranked_by_time else f"{result['score']:,} points"
    return f"verified, {measure}, {result['pieces']} pieces, rank {record['rank']}"
