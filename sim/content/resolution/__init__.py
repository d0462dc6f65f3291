"""Resolve parsed source data into validated models, and assemble the party and its encounters."""
