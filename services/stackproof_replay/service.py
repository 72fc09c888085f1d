from stackproof_replay import concealment, deadlines, metrics, routes, tasks
from stackproof_replay.backlog import resending
from stackproof_replay.download_routes import replays
from stackproof_replay.models import db
from stackproof_replay.moderation.routes import moderation
from stackproof_replay.reverification.routes import reverification
from stackproof_service.service import Service

SERVICE = Service(
    name="replay",
    database=db,
    blueprints=(routes.runs, replays, moderation, reverification, routes.monitoring),
    handlers=(tasks.settle, tasks.copy_players),
    periodic_jobs=(resending.sweep, concealment.ask_scoring, deadlines.announce_settled_time),
    metrics=metrics.collect,
)
