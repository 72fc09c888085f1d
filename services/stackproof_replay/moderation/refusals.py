"""Why a report or a decision is refused."""

from stackproof_service.problems import Refusal

WRONG_STATUS = Refusal(409, "wrong_status", "That cannot be done to a run with this status")
OWN_RUN = Refusal(403, "own_run", "You cannot report a run of your own")
ALREADY_REPORTED = Refusal(409, "already_reported", "You have reported this run already")
STALE = Refusal(409, "stale", "The run has been judged again since you saw it")
NOTHING_TO_UNDO = Refusal(409, "nothing_to_undo", "No decision stands on this run")
