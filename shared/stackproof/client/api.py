"""The public routes, as methods."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, Unpack, cast

from stackproof.client.accounts import AccountRoutes
from stackproof.client.addresses import segment
from stackproof.client.errors import ApiError
from stackproof.client.shapes import (
    AcceptedPart,
    Best,
    BoardEntry,
    BoardFilters,
    BoardPage,
    Broadcast,
    Challenge,
    Event,
    Match,
    OwnState,
    Rating,
    Record,
    Result,
    Season,
    SeasonStanding,
    Ticket,
    Tournament,
    TournamentSummary,
    TournamentTicket,
)
from stackproof.runs import Run

LONGEST_WAIT: Final = 30
NOT_YET: Final = ("opponent_not_ready", "no_open_match", "run_held")


class Client(AccountRoutes):
    """One player's connection to a server. `request` and `entries` reach any other route."""

    def bests(self, username: str) -> Iterator[Best]:
        return self.entries(f"/players/{segment(username)}/bests")

    def runs(
        self,
        username: str,
        *,
        mode: str | None = None,
        stage: str | None = None,
        status: str | None = None,
    ) -> Iterator[Record]:
        """A player's runs, newest first."""
        path = f"/players/{segment(username)}/runs"
        return self.entries(path, mode=mode, stage=stage, status=status)

    def ticket(self, mode: str, *, countdown_ms: int = 0) -> Ticket:
        """A fresh seed. The server's stopwatch starts `countdown_ms` after it leaves."""
        body = {"mode": mode} | ({"countdown_ms": countdown_ms} if countdown_ms else {})
        return cast(Ticket, self.request("POST", "/tickets", json=body, repeatable=True))

    def receipt(self, ticket: str, at_ms: int, pace_hash: str) -> str:
        """Proof that the inputs before `at_ms` had been played by now."""
        body = {"ticket": ticket, "at_ms": at_ms, "hash": pace_hash}
        return str(self.request("POST", "/receipts", json=body, repeatable=True)["receipt"])

    def broadcast(
        self, ticket: str, start: int, inputs: Sequence[Sequence[Any]], *, clock: int = 0
    ) -> AcceptedPart:
        """Show spectators the inputs from index `start`. The run must then agree with them."""
        body = {"ticket": ticket, "from": start, "inputs": inputs, "clock": clock}
        return cast(AcceptedPart, self.request("POST", "/broadcasts", json=body, repeatable=True))

    def watch(self, broadcast_id: str, start: int = 0, *, wait: float = 0) -> Broadcast:
        """A broadcast's inputs from index `start`, once it has any or `wait` seconds are over."""
        for seconds in _long_polls(wait):
            params = {"from": start, "wait": seconds}
            part = self.request("GET", f"/broadcasts/{segment(broadcast_id)}", params=params)
            if part["inputs"] or part["ended"]:
                break
        return cast(Broadcast, part)

    def simulate(self, run: Run | Mapping[str, Any]) -> Result:
        """What the server's engine makes of a run. Nothing is stored."""
        answer = self.request("POST", "/simulations", json=_as_json(run), repeatable=True)
        return cast(Result, answer["result"])

    def submit(self, run: Run | Mapping[str, Any], *, wait: float = 60) -> Record:
        """Send a run, and wait up to `wait` seconds for its verdict. Sending it twice is safe."""
        deadline = time.monotonic() + wait
        params = {"wait": _next_wait(deadline)}
        record = self.request("POST", "/runs", params=params, json=_as_json(run), repeatable=True)
        return self._judged_by(deadline, record)

    def import_replay(self, data: bytes, *, wait: float = 60) -> Record:
        """Like `submit`, for the bytes of a TETR.IO or Jstris replay file."""
        deadline = time.monotonic() + wait
        params = {"wait": _next_wait(deadline)}
        record = self.request("POST", "/imports", params=params, data=data, repeatable=True)
        return self._judged_by(deadline, record)

    def _judged_by(self, deadline: float, record: Any) -> Record:
        if record["status"] == "pending" and (left := deadline - time.monotonic()) > 0:
            return self.record(record["id"], wait=left)
        return cast(Record, record)

    def record(self, run_id: str, *, wait: float = 0) -> Record:
        """A run's record, once it is judged or `wait` seconds have passed."""
        for seconds in _long_polls(wait):
            record = self.request("GET", f"/runs/{segment(run_id)}", params={"wait": seconds})
            if record["status"] != "pending":
                break
        return cast(Record, record)

    def replay(self, run_id: str) -> dict[str, Any]:
        """The run itself, as `stackproof.simulate` takes it."""
        return cast(dict[str, Any], self.request("GET", f"/runs/{segment(run_id)}/replay"))

    def leaderboard(self, mode: str, **filters: Unpack[BoardFilters]) -> Iterator[BoardEntry]:
        """A whole board, best first. Pages are fetched as they are reached."""
        return self.entries(f"/leaderboards/{segment(mode)}", **filters)

    def leaderboard_page(
        self,
        mode: str,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        **filters: Unpack[BoardFilters],
    ) -> BoardPage:
        params = {"limit": limit, "cursor": cursor, **filters}
        return cast(BoardPage, self.request("GET", f"/leaderboards/{segment(mode)}", params=params))

    def tournaments(
        self,
        *,
        status: str | None = None,
        mode: str | None = None,
        player: str | None = None,
        season: str | None = None,
    ) -> Iterator[TournamentSummary]:
        return self.entries("/tournaments", status=status, mode=mode, player=player, season=season)

    def tournament(self, tournament_id: str) -> Tournament:
        return cast(Tournament, self.request("GET", _under(tournament_id)))

    def matches(
        self, tournament_id: str, *, status: str | None = None, player: str | None = None
    ) -> Iterator[Match]:
        return self.entries(_under(tournament_id, "/matches"), status=status, player=player)

    def register(self, tournament_id: str) -> Tournament:
        path = _under(tournament_id, "/registration")
        return cast(Tournament, self.request("PUT", path, repeatable=True))

    def withdraw(self, tournament_id: str) -> Tournament:
        return cast(Tournament, self.request("DELETE", _under(tournament_id, "/registration")))

    def check_in(self, tournament_id: str) -> Tournament:
        path = _under(tournament_id, "/check-in")
        return cast(Tournament, self.request("PUT", path, repeatable=True))

    def tournament_ticket(
        self, tournament_id: str, *, wait: float = 600, countdown_ms: int = 0
    ) -> TournamentTicket:
        """A ticket for the next game, waiting up to `wait` seconds for a match and an opponent."""
        path, body = _under(tournament_id, "/tickets"), {"countdown_ms": countdown_ms}
        for seconds in _long_polls(wait):
            try:
                params = {"wait": seconds}
                ticket = self.request("POST", path, params=params, json=body, repeatable=True)
                return cast(TournamentTicket, ticket)
            except ApiError as error:
                if error.code not in NOT_YET:
                    raise
                refusal = error
        raise refusal

    def take_back_ready(self, tournament_id: str) -> None:
        """Stop waiting for a game, so that none begins without you."""
        self.request("DELETE", _under(tournament_id, "/ready"), repeatable=True)

    def own_state(
        self, tournament_id: str | None = None, *, cursor: str | None = None, wait: float = 0
    ) -> OwnState:
        """Where you stand in one tournament, or in all that are not long over.

        With the `cursor` of the last answer, it has the notices since, and can wait for a change.
        """
        path = _under(tournament_id, "/me") if tournament_id else "/tournaments/mine"
        params = {"cursor": cursor, "wait": min(wait, LONGEST_WAIT)}
        return cast(OwnState, self.request("GET", path, params=params))

    def events(
        self, tournament_id: str, *, cursor: str | None = None, follow: bool = False
    ) -> Iterator[Event]:
        """A tournament's events, oldest first. With `follow` it waits for more, without end."""
        while True:
            started = time.monotonic()
            params = {"cursor": cursor, "wait": LONGEST_WAIT if follow else 0}
            page = self.request("GET", _under(tournament_id, "/events"), params=params)
            yield from page["entries"]
            if not (follow or page["next"]):
                return
            if not page["entries"]:
                _rest(started + 1)
            cursor = page["cursor"]

    def create_challenge(self, mode: str) -> Challenge:
        """Its link is `/challenges/ID`, and the first other player to play from it has accepted."""
        return cast(Challenge, self.request("POST", "/challenges", json={"mode": mode}))

    def challenges(self) -> Iterator[Challenge]:
        """Those that you made or accepted, newest first."""
        return self.entries("/challenges")

    def challenge(self, challenge_id: str, *, wait: float = 0) -> Challenge:
        """A challenge, waiting up to `wait` seconds while it is open."""
        path = f"/challenges/{segment(challenge_id)}"
        for seconds in _long_polls(wait):
            challenge = cast(Challenge, self.request("GET", path, params={"wait": seconds}))
            if challenge["status"] != "open":
                break
        return challenge

    def challenge_ticket(self, challenge_id: str, *, countdown_ms: int = 0) -> Ticket:
        """The ticket for your one game. Asking again gives the same one, its stopwatch running."""
        path, body = f"/challenges/{segment(challenge_id)}/tickets", {"countdown_ms": countdown_ms}
        return cast(Ticket, self.request("POST", path, json=body, repeatable=True))

    def withdraw_challenge(self, challenge_id: str) -> None:
        self.request("DELETE", f"/challenges/{segment(challenge_id)}")

    def seasons(self) -> Iterator[Season]:
        return self.entries("/seasons")

    def season(self, season_id: str) -> Season:
        return cast(Season, self.request("GET", f"/seasons/{segment(season_id)}"))

    def season_standings(self, season_id: str) -> Iterator[SeasonStanding]:
        return self.entries(f"/seasons/{segment(season_id)}/standings")

    def ratings(self, mode: str, *, division: str | None = None) -> Iterator[Rating]:
        return self.entries(f"/ratings/{segment(mode)}", division=division)


def _under(tournament_id: str, rest: str = "") -> str:
    return f"/tournaments/{segment(tournament_id)}{rest}"


def _as_json(run: Run | Mapping[str, Any]) -> dict[str, Any]:
    return run.as_dict() if isinstance(run, Run) else dict(run)


def _long_polls(seconds: float) -> Iterator[float]:
    """The `wait` of each request in a wait this long. There is always one."""
    deadline = time.monotonic() + seconds
    while True:
        started = time.monotonic()
        yield _next_wait(deadline)
        _rest(min(started + 1, deadline))  # A crowded server answers at once; do not hammer it.
        if time.monotonic() >= deadline:
            return


def _next_wait(deadline: float) -> float:
    return round(min(max(deadline - time.monotonic(), 0), LONGEST_WAIT), 3)


def _rest(until: float) -> None:
    time.sleep(max(until - time.monotonic(), 0))
