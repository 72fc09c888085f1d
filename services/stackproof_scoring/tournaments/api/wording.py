"""What a player is told, in sentences that any client can show as they are."""

from typing import Final

from stackproof_scoring.tournaments.models import Entrant, Event
from stackproof_scoring.tournaments.participation import Participation, Phase

_PHASES: Final[dict[Phase, str]] = {
    "registered": "You are entered. The tournament has not started.",
    "check_in": "Check in before the start, or you will be dropped.",
    "waiting": "Your next match is waiting for other results.",
    "to_play": "Your match against {opponent} is open.",
    "ready": "Waiting for {opponent}.",
    "playing": "Your game has begun.",
    "awaiting_result": "Your run is in. Waiting for {opponent}'s.",
    "held": "A run is waiting for a moderator.",
    "overdue": "The deadline has passed. If that does not decide the match, the organiser will.",
    "done": "You have no more games.",
    "out": "You are {out}.",
    "cancelled": "The tournament was cancelled.",
}
NOTICES: Final = {
    "entered": "The organiser has entered you.",
    "withdrew/not_qualified": "A correction means that you have not qualified after all.",
    "withdrew/no_room": "You are no longer entered: the place went to a player who qualified.",
    "entered/qualified": "You have qualified, and are entered.",
    "withdrew": "You are no longer entered.",
    "withdrew/not_checked_in": "You were dropped at the start, because you had not checked in.",
    "start_failed": "The tournament could not start at its time. Its page says why.",
    "started": "The tournament has started.",
    "bye": "You have a bye in this round.",
    "match_opened": "Your next match is open.",
    "player_ready": "{name} is ready, and is waiting for you.",
    "game_began": "Game {game} has begun.",
    "game_finished": "{name} won game {game}.",
    "game_tied": "Game {game} was a tie, and is played again.",
    "game_voided": "The organiser has voided game {game}.",
    "game_voided/outage": (
        "Game {game} is played again: the server was down or slow, which could have changed it."
    ),
    "attempt_returned": "You have another attempt: the server was down or slow during your run.",
    "run_held": "A run by {name} is waiting for a moderator.",
    "match_finished": "{name} won the match.",
    "match_finished/deadline": "{name} won the match, by leading at the deadline.",
    "match_finished/no_show": "{name} won the match, because {loser} did not come.",
    "match_finished/abandoned": "{name} won the match, because {loser} did not come to a game.",
    "match_finished/forfeit": "{name} won the match by forfeit.",
    "match_finished/walkover": "{name} won the match by a walkover.",
    "match_finished/organiser": "{name} won the match, by the organiser's ruling.",
    "match_flagged": "Match {match} needs the organiser: a run's verdict has changed.",
    "match_flagged/overdue": "Match {match} needs the organiser: its deadline decided nothing.",
    "result_undone": "The organiser has undone the result of match {match}.",
    "deadline_changed": "The organiser has moved the deadline.",
    "deadline_changed/outage": "Deadlines have moved by the time that the server was down or slow.",
    "disqualified": "You have been disqualified.",
    "reinstated": "You have been reinstated.",
    "finished": "The tournament has finished.",
    "reopened": "The tournament is running again.",
    "cancelled": "The tournament was cancelled.",
}


def phase_message(state: Participation) -> str:
    tournament, side, left = state.entrant.tournament, state.side, state.attempts_left
    if state.phase == "to_play" and left:
        return f"You have {left} {'attempt' if left == 1 else 'attempts'} left."
    if (
        state.phase == "done"
        and tournament.status == "finished"
        and state.place
        and tournament.groups
    ):
        return f"You finished {_nth(state.place)} in your group."
    if state.phase == "done" and tournament.status == "finished" and state.place:
        return (
            "You won the tournament." if state.place == 1 else f"You finished {_nth(state.place)}."
        )
    opponent = _name(state.opponent) if state.opponent else ""
    message = _PHASES[state.phase].format(opponent=opponent, out=state.entrant.out)
    if side and state.phase == "to_play" and side.show_up_by:
        return f"{opponent} is waiting for you. Come before the clock runs out, or you forfeit."
    if side and state.phase == "ready" and side.other.show_up_by:
        return f"{message} If they do not come before the clock runs out, they forfeit."
    if side and state.phase == "awaiting_result" and side.other.show_up_by:
        return f"{message} If it has not come when the clock runs out, they lose the game."
    return message


def notice_message(event: Event, reader_id: str) -> str:
    if event.type == "match_finished" and event.player_id is None:
        return "Both players forfeited the match."
    is_about_reader = event.player_id == reader_id
    template = NOTICES.get(f"{event.type}/{event.cause}") or NOTICES[event.type]
    message = template.format(
        name="you" if is_about_reader else _name(event),
        loser="your opponent" if is_about_reader else "you",
        game=event.game,
        match=event.match_number,
    )
    if is_about_reader:
        message = message[0].upper() + message[1:]
    reason = reason_for_players(event)
    return f"{message} Reason: {reason}" if reason else message


def reason_for_players(event: Event) -> str | None:
    """An organiser's other reasons stay in the audit log."""
    is_shown = event.type in ("withdrew", "disqualified", "game_voided", "cancelled")
    return event.reason if is_shown else None


def _name(player: Entrant | Event) -> str:
    return f"{player.username} (bot)" if player.bot else player.username


def _nth(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"
