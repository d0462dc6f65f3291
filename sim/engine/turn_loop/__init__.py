"""The battle loop: Phases, turns, actions and reactions."""
