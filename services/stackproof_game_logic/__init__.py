"""The game-logic service: modes, stages, tickets, re-simulation and broadcasts. No database."""
