"""Shared infrastructure for running battles: sessions, paired runs, stopping rules and searches."""
