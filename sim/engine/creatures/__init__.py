"""Per-creature rules: stats, resources, auras, gear, the reserve and action costs."""
