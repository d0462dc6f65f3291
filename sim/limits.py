"""Upper bounds on the size of a scenario. Input that exceeds one is rejected.

docs/scenarios.md lists these constants by name.
"""

# One battle
CREATURES = 64
HEROES = 32
MAP_SIDE = 60
SPEED = 60
CREATURE_SIDE = 6
PHASES = 10_000
PATCHES = 64  # terrain regions on the map at the same time

# Numbers and expressions
NUMBER = 1_000_000
DICE = 100
DIE_SIDES = 1_000
EXPLOSIONS = 10
EXPRESSION_LENGTH = 500
EXPRESSION_DEPTH = 30

# Definitions in play in one scenario; a pack may contain any number
AURAS = 64
ITEMS = 64
TECHNIQUES = 64
MYSTERIES = 32
TAGS = 64
SPECIES = 64
OWN_ELEMENTS = 10
CONDITIONAL_BONUSES = 64
TERRAINS = 32
ONCE_ONLY_ABILITIES = 64
EFFECTS_OF_ABILITY = 32
OPTIONS_OF_ABILITY = 20
POLICY_LINES = 200

# Campaigns
ENCOUNTERS = 128
DAYS = 10_000
CAMPAIGN_STEPS = 4_096
MILESTONES = 32
LADDER_LEVELS = 100

# Guards against infinite loops in a battle
ACTIONS_IN_TURN = 200
REACTIONS_TO_ACTION = 1_000

# Studies
BATTLES = 1_000_000_000
SWEEP_CELLS = 100_000
KEPT_FIGURES = 250_000_000  # values in the result rows that one run retains: 2 GB
ROLLOUTS = 1_024
TRAINING = 100_000  # millions of simulated actions
SCRIPTED_DICE = 4_096

# Files
YAML_BYTES = 2_000_000
SHEET_BYTES = 10_000_000
UNPACKED_WORKBOOK_BYTES = 50_000_000
SHEET_CELLS = 1_000_000
YAML_NESTING = 40
YAML_ALIASED_VALUES = 100_000
PACKS = 200
USE_DEPTH = 20
BASE_DEPTH = 50
NAME_LENGTH = 100
ERRORS_LISTED = 100
