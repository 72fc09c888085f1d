from stackproof_game_logic import bans, routes, tasks
from stackproof_service.service import Service

SERVICE = Service(
    name="game-logic",
    blueprints=(routes.modes, routes.tickets, routes.simulations),
    handlers=(tasks.verify, bans.note_changes, bans.note_list),
    periodic_jobs=(bans.ask_for_list_if_lost,),
)
