"""Creating, editing, copying and deleting a tournament."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import players
from stackproof_scoring.seasons.models import Season
from stackproof_scoring.tournaments import (
    advancement,
    feed,
    lookup,
    options,
    refusals,
    registration,
    rulings,
    show_up,
    stages,
    standings,
)
from stackproof_scoring.tournaments.feed import Ruling
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import CoOrganiser, Event, Tournament
from stackproof_scoring.tournaments.options import Settings, api_name
from stackproof_service.clock import now_ms
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import FORBIDDEN, INVALID, quoted


def create(session: Session, form: Mapping[str, Any], organiser: PlayerState) -> Tournament:
    settings = options.resolve(options.with_implied(form, options.UNSET))
    _check_season(session, settings["season_id"], organiser)
    co_organisers = _co_organisers(session, form.get("co_organisers"))
    return _add(session, settings, organiser, co_organisers)


def copy(
    session: Session,
    original: Tournament,
    changes: Mapping[str, Any],
    organiser: PlayerState,
    *,
    with_entrants: bool,
) -> Tournament:
    """A new tournament like an earlier one. Its times and its source belonged to that one."""
    kept = options.of(original) | dict.fromkeys(("starts_at", "closes_at", "repeat", "source"))
    if changes.get("starts_at") is None:
        kept["check_in_minutes"] = None
    if original.started_at is not None:
        filled_in = format_of(original).defaults_for(len(original.entrants))
        kept |= {name: None for name, value in filled_in.items() if kept[name] == value}
    if original.season and not original.season.is_run_by(organiser):
        kept["season_id"] = None
    settings = options.amended(kept, options.with_implied(changes, kept))
    _check_season(session, settings["season_id"], organiser)
    co_organisers = [one.player_id for one in original.co_organisers]
    if "co_organisers" in changes:
        co_organisers = _co_organisers(session, changes["co_organisers"])

    tournament = _add(session, settings, organiser, co_organisers)
    if with_entrants:
        known = players.find_all(session, [entrant.player_id for entrant in original.entrants])
        earlier = (known[entrant.player_id] for entrant in original.entrants)
        registration.enter(session, tournament, filter(tournament.admits, earlier))
    return tournament


def edit(
    session: Session,
    tournament: Tournament,
    form: Mapping[str, Any],
    editor: PlayerState,
    ruling: Ruling,
) -> None:
    """Change the settings that are given. One that is already so is no change."""
    current = options.of(tournament)
    form = options.with_implied(form, current)
    asked = {name: form[name] for name in current if form.get(name, current[name]) != current[name]}
    if tournament.status == "registration":
        wanted = options.amended(current, {name: form[name] for name in current if name in form})
    else:
        _require_editable(tournament, asked)
        resolved = options.resolve(current | asked)
        wanted = {name: resolved[name] for name in asked}
    changes = {name: value for name, value in wanted.items() if value != current[name]}
    _check_season(session, changes.get("season_id"), editor)
    _check_times(tournament.status, current | changes, changes)
    changed = sorted(map(api_name, changes))
    if "co_organisers" in form and _set_co_organisers(session, tournament, form, editor):
        changed.append("co_organisers")
    if changed:
        feed.record(session, tournament, "edited", cause=", ".join(changed), ruling=ruling)
        _apply(session, tournament, changes, ruling)


def delete(session: Session, tournament: Tournament) -> None:
    if tournament.started_at is not None:
        raise refusals.ALREADY_STARTED(
            "the tournament has started, so it can be cancelled but not deleted"
        )
    for stage in stages.seeded_from(session, tournament):
        if stage.status == "registration":
            raise refusals.SOURCE_IN_USE(
                f"{quoted(stage.name)} is seeded from this tournament; change or delete it first"
            )
    earlier = sa.update(Tournament).filter_by(next_id=tournament.id)
    session.execute(earlier.values(next_id=None, repeat=None))
    session.execute(sa.delete(Event).filter_by(tournament_id=tournament.id))
    feed.notify_state(session, *(entrant.player_id for entrant in tournament.entrants))
    session.delete(tournament)


def _add(
    session: Session, settings: Settings, organiser: PlayerState, co_organisers: Sequence[str]
) -> Tournament:
    _check_times("registration", settings, settings)
    tournament = Tournament(**settings, organiser_id=organiser.id, created_at=now_ms())
    tournament.co_organisers = [CoOrganiser(player_id=one) for one in co_organisers]
    session.add(tournament)
    session.flush()
    feed.record(session, tournament, "created", ruling=Ruling(organiser.id))
    stages.attach(session, tournament)
    return tournament


def _apply(session: Session, tournament: Tournament, changes: Settings, ruling: Ruling) -> None:
    if tournament.status == "running" and "closes_at" in changes:
        rulings.extend(session, tournament, changes["closes_at"], ruling)
    for name, value in changes.items():
        setattr(tournament, name, value)
    session.flush()
    session.expire(tournament, ["season"])
    if "starts_at" in changes:
        tournament.start_problem = None
    if "source" in changes:
        stages.attach(session, tournament)
    elif "division" in changes:
        stages.refresh(session, tournament)
    if changes.keys() & {"max_entrants", "division", "source"}:
        _check_entrants(session, tournament)
    if "season_id" in changes:
        standings.store_final_places(session, tournament)
    if "show_up_minutes" in changes:
        show_up.apply_new_limit(session, tournament)
    if "late_entry" in changes:
        advancement.advance(session, tournament)


def _require_editable(tournament: Tournament, asked: Settings) -> None:
    editable = options.editable(tournament)
    why = f"cannot change, as the tournament {lookup.STATUS_WORDS[tournament.status]}"
    if locked := {api_name(name): why for name in asked if name not in editable}:
        raise refusals.ALREADY_STARTED.of_fields(locked)


def _check_times(status: str, settings: Settings, changes: Settings) -> None:
    for name in ("starts_at", "closes_at"):
        if changes.get(name) is not None:
            rulings.require_future(name, changes[name])
    starts_at, closes_at = settings["starts_at"], settings["closes_at"]
    if status == "registration" and starts_at and closes_at and closes_at <= starts_at:
        raise INVALID("closes_at: must be after the start (starts_at)")
    if status == "running" and "closes_at" in changes and closes_at is None:
        raise refusals.ALREADY_STARTED("closes_at: can be moved after the start, but not removed")


def _check_season(session: Session, season_id: str | None, organiser: PlayerState) -> None:
    if season_id is None:
        return
    season = session.get(Season, season_id)
    if season is None:
        raise INVALID(f"season: there is no season {quoted(season_id)}")
    if not season.is_run_by(organiser):
        raise FORBIDDEN(f"season: only {season.organiser_name} and admins add to this season")


def _check_entrants(session: Session, tournament: Tournament) -> None:
    needed = len(tournament.entrants) + stages.places_unfilled(session, tournament)
    if needed > tournament.max_entrants:
        raise refusals.TOURNAMENT_FULL(f"max_entrants: {needed} places are taken already")
    entered = players.find_all(session, [entrant.player_id for entrant in tournament.entrants])
    for player in entered.values():
        if tournament.division not in ("open", player.division):
            raise refusals.WRONG_DIVISION(
                f"division: {player.username}, who has entered, is in the {player.division} one"
            )


def _co_organisers(session: Session, usernames: Sequence[str] | None) -> list[str]:
    found = {}
    for name in usernames or ():
        player = players.find_named(session, name.strip())
        if player is None:
            raise refusals.UNKNOWN_PLAYER(f"co_organisers: no player is named {quoted(name)}")
        found[player.id] = player
    return list(found)


def _set_co_organisers(
    session: Session, tournament: Tournament, form: Mapping[str, Any], editor: PlayerState
) -> bool:
    wanted = _co_organisers(session, form["co_organisers"])
    present = {one.player_id: one for one in tournament.co_organisers}
    if present.keys() == set(wanted):
        return False
    if not tournament.is_owned_by(editor):
        raise FORBIDDEN(f"co_organisers: only {tournament.organiser_name} and admins change these")
    tournament.co_organisers = [present.get(one) or CoOrganiser(player_id=one) for one in wanted]
    return True
