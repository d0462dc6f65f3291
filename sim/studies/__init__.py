"""The studies: one for each balance question, named after the command that runs it."""
