"""Application of ability effects to the battle state."""
