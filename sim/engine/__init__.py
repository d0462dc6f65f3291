"""The game rules, compiled by numba. They operate on indices, allocate no memory and never recurse."""
