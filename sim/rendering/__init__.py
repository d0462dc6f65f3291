"""Rendering of results as text, tables, plots and HTML pages, in English and Russian."""
