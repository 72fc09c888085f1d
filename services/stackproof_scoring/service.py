from stackproof_scoring import tasks
from stackproof_scoring.boards.routes import leaderboards
from stackproof_scoring.challenges.routes import challenges
from stackproof_scoring.exports import exports
from stackproof_scoring.models import db
from stackproof_scoring.ratings.routes import ratings
from stackproof_scoring.seasons.routes import seasons
from stackproof_scoring.tournaments import schedule
from stackproof_scoring.tournaments.api.admin_routes import organising
from stackproof_scoring.tournaments.api.entrant_routes import entering
from stackproof_scoring.tournaments.api.event_routes import events
from stackproof_scoring.tournaments.api.needs_you import needs_you
from stackproof_scoring.tournaments.api.own_state_routes import own_state
from stackproof_scoring.tournaments.api.planning_routes import planning
from stackproof_scoring.tournaments.api.player_routes import competing
from stackproof_scoring.tournaments.api.public_routes import tournaments
from stackproof_scoring.tournaments.api.ruling_routes import ruling_on_matches
from stackproof_scoring.tournaments.api.staff_key_routes import staff_keys
from stackproof_scoring.webhooks import senders
from stackproof_scoring.webhooks.routes import webhooks
from stackproof_service.service import Service

SERVICE = Service(
    name="scoring",
    database=db,
    handlers=(
        tasks.rank,
        tasks.answer_games,
        tasks.answer_broadcasts,
        tasks.copy_players,
        tasks.enforce_deadlines,
        tasks.record_uptime,
        tasks.deliver_webhooks,
    ),
    blueprints=(
        leaderboards,
        tournaments,
        events,
        competing,
        own_state,
        planning,
        entering,
        organising,
        ruling_on_matches,
        needs_you,
        staff_keys,
        challenges,
        seasons,
        ratings,
        exports,
        webhooks,
    ),
    periodic_jobs=(
        senders.renew_holds,
        senders.queue_waiting,
        schedule.keep_schedule,
    ),
)
