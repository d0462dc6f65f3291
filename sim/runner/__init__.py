"""Run the engine: in parallel chunks of battles, or one step at a time."""
