from stackproof_scoring import tasks
from stackproof_scoring.boards.routes import leaderboards
from stackproof_scoring.models import db
from stackproof_service.service import Service

SERVICE = Service(
    name="scoring",
    database=db,
    blueprints=(leaderboards,),
    handlers=(tasks.rank, tasks.copy_players, tasks.pass_deadlines),
)
