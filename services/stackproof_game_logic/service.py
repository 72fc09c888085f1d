from stackproof_game_logic import routes, tasks
from stackproof_service.service import Service

SERVICE = Service(
    name="game-logic",
    blueprints=(routes.modes, routes.tickets, routes.simulations),
    handlers=(tasks.verify,),
)
