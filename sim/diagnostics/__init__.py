"""Checks that a result measures what was asked: unused abilities, ineffective overrides, modified content."""
