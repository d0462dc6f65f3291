"""Commands that simulate nothing: check, list, show, new and export. No module here imports pandas."""
