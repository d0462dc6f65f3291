"""Content packs stored as xlsx or CSV spreadsheets."""
