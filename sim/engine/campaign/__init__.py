"""Campaign rules between battles: rest, events, growth, Milestones and the result rows."""
