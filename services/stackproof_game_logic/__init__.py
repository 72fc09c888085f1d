"""The game-logic service: modes, stages, tickets and re-simulation. It stores nothing."""
