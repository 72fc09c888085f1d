from stackproof_replay import deadlines, metrics, routes, tasks
from stackproof_replay.backlog import resending
from stackproof_replay.models import db
from stackproof_replay.moderation.routes import moderation
from stackproof_replay.reverification.routes import reverification
from stackproof_service.service import Service

SERVICE = Service(
    name="replay",
    database=db,
    blueprints=(routes.runs, moderation, reverification, routes.health),
    handlers=(tasks.settle, tasks.copy_players),
    periodic_jobs=(resending.sweep, deadlines.announce_settled_time),
    metrics=metrics.collect,
)
