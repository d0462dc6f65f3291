"""Enums and record layouts that the scenario compiler writes and the engine reads.

This package does not import numba.
"""
