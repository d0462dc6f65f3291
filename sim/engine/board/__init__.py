"""Spatial queries: pathfinding, distances, areas of effect and terrain regions."""
