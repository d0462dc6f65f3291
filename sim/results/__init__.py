"""The result base class, provenance, cautions, and saved files."""
