"""Overrides (`--set PATH=VALUE`): parsing, path resolution and application."""
