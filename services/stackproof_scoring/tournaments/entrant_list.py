"""Entering a list of names, and saying what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from sqlalchemy.orm import Session

from stackproof_scoring.models import players
from stackproof_scoring.tournaments import refusals, registration
from stackproof_scoring.tournaments.feed import Ruling
from stackproof_scoring.tournaments.models import Tournament
from stackproof_scoring.tournaments.sheets.names import Listed
from stackproof_scoring.tournaments.sheets.rows import as_typed
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import INVALID, Problem

DELETED_PREFIX: Final = "deleted~"


@dataclass(frozen=True)
class Added:
    listed: Listed
    player: PlayerState


@dataclass(frozen=True)
class Skipped:
    listed: Listed
    code: str
    detail: str


@dataclass
class Outcome:
    added: list[Added] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def skipped_as(self, code: str) -> list[Listed]:
        return [each.listed for each in self.skipped if each.code == code]


def look_up(session: Session, tournament: Tournament, names: Sequence[Listed]) -> Outcome:
    """Who is new to the tournament, and who is not to be entered."""
    known = {key: players.find_named(session, key) for key in {listed.key for listed in names}}
    entered = {entrant.player_id for entrant in tournament.entrants if not entrant.withdrawn}
    rows_of: dict[str, int] = {}
    outcome = Outcome()
    for listed in names:
        player = known[listed.key]
        if player is None:
            if not listed.may_be_heading:
                outcome.skipped.append(_nobody(listed))
        elif (first := rows_of.setdefault(player.id, listed.row)) != listed.row:
            detail = f"{player.username} is also in row {first}"
            outcome.skipped.append(Skipped(listed, "listed_twice", detail))
        elif player.id in entered:
            detail = f"{player.username} is entered already"
            outcome.skipped.append(Skipped(listed, "already_entered", detail))
        else:
            outcome.added.append(Added(listed, player))
    return outcome


def require_all_known(outcome: Outcome) -> None:
    advice = "nothing was changed; correct the list, or enter the rest with `skip_unknown`"
    if unknown := sorted(outcome.skipped_as("unknown_player"), key=lambda each: each.row):
        names = ", ".join(f"{as_typed(each.name)} (row {each.row})" for each in unknown)
        raise refusals.UNKNOWN_PLAYER(f"no player is named {names}; {advice}")
    if nameless := outcome.skipped_as("no_name"):
        raise INVALID(f"row {nameless[0].row} has no username; {advice}")


def enter(session: Session, tournament: Tournament, outcome: Outcome, ruling: Ruling) -> None:
    registration.enter(session, tournament, [each.player for each in outcome.added], ruling)


def enter_those_who_can(
    session: Session, tournament: Tournament, outcome: Outcome, ruling: Ruling
) -> Outcome:
    """For a dry run: whoever the tournament refuses, such as the banned, is listed as skipped."""
    registration.enter(session, tournament, [], ruling)  # It may take nobody at all.
    tried = Outcome(skipped=list(outcome.skipped))
    for each in outcome.added:
        try:
            registration.enter(session, tournament, [each.player], ruling)
            tried.added.append(each)
        except Problem as refusal:
            tried.skipped.append(Skipped(each.listed, refusal.refusal.code, refusal.detail))
    return tried


def _nobody(listed: Listed) -> Skipped:
    if not listed.name:
        return Skipped(listed, "no_name", "the row has no username")
    if listed.was_a_player or listed.key.startswith(DELETED_PREFIX):
        return Skipped(listed, "deleted_player", "no account has this name any more")
    return Skipped(listed, "unknown_player", "no player has this name")
