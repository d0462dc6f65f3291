"""Pydantic models of the file format. Field names are YAML keys; class names appear in the JSON Schema."""
