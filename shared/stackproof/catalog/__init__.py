"""What every service knows of the games: modes, their rule sets and their stages. No engine."""

from stackproof.catalog.modes import MODES, PLAYED_HERE, Family, Measure, Mode
from stackproof.catalog.rule_sets import FallingRules, RuleSet
from stackproof.catalog.stages import stage_folder, stage_ids

__all__ = [
    "MODES",
    "PLAYED_HERE",
    "FallingRules",
    "Family",
    "Measure",
    "Mode",
    "RuleSet",
    "stage_folder",
    "stage_ids",
]
