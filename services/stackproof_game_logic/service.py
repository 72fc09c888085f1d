from stackproof_game_logic import bans, routes, tasks
from stackproof_game_logic.broadcasts import facts
from stackproof_game_logic.broadcasts.routes import broadcasts
from stackproof_service.service import Service

SERVICE = Service(
    name="game-logic",
    blueprints=(routes.modes, routes.tickets, routes.simulations, broadcasts),
    handlers=(tasks.verify, bans.note_changes, bans.note_list, facts.note),
    periodic_jobs=(bans.ask_for_list_if_lost, facts.ask_scoring),
)
