"""Primitives shared by all rules: the event log, faults, dice, sides, the grid and tie-breaking."""
