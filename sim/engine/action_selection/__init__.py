"""Enumeration of legal actions and their selection by policy. Nothing here executes an action."""
