"""Parsing of file contents into values that carry their source locations."""
