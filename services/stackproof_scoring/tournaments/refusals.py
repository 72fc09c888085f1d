"""The errors that only tournaments give."""

from stackproof_service.problems import Refusal

NOT_ENTERED = Refusal(403, "not_entered", "The caller is not in this tournament")

ALREADY_STARTED = Refusal(409, "already_started", "Registration is over")
REGISTRATION_CLOSED = Refusal(409, "registration_closed", "Only the organiser enters players")
TOURNAMENT_FULL = Refusal(409, "tournament_full", "There is no room for more entrants")
WRONG_DIVISION = Refusal(409, "wrong_division", "The tournament is for another division")
BOTS_NOT_ALLOWED = Refusal(409, "bots_not_allowed", "Only the organiser enters bots")
TOO_FEW_ENTRANTS = Refusal(409, "too_few_entrants", "A tournament needs two players")
SOURCE_NOT_FINISHED = Refusal(409, "source_not_finished", "The `from` tournament is not finished")
SOURCE_IN_USE = Refusal(409, "source_in_use", "Another tournament is seeded from this one")
CHECK_IN_NOT_OPEN = Refusal(409, "check_in_not_open", "The check-in window has not opened")
NOT_RUNNING = Refusal(409, "not_running", "The tournament is not running")
PLAYER_OUT = Refusal(409, "player_out", "The player is disqualified, withdrawn, banned or deleted")

OPPONENT_NOT_READY = Refusal(409, "opponent_not_ready", "The opponent is not ready; ask again")
NO_OPEN_MATCH = Refusal(409, "no_open_match", "The next match awaits other results; ask again")
RUN_HELD = Refusal(409, "run_held", "A game awaits a moderator; ask again")
LEFT_LOBBY = Refusal(409, "left_lobby", "The player has taken back Ready")
NO_GAMES_LEFT = Refusal(409, "no_games_left", "The player has no more matches")
NO_ATTEMPTS_LEFT = Refusal(409, "no_attempts_left", "Every attempt is spent")
DEADLINE_PASSED = Refusal(409, "deadline_passed", "The deadline has passed")

MATCH_NOT_OPEN = Refusal(409, "match_not_open", "The match is not being played")
MATCH_CHANGED = Refusal(409, "match_changed", "The match has changed since that version")
NO_RESULT = Refusal(409, "no_result", "The match has no result to undo")
DOWNSTREAM_PLAYED = Refusal(409, "downstream_played", "A later match depends on this result")

UNKNOWN_PLAYER = Refusal(422, "unknown_player", "No player has that name")
