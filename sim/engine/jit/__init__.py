"""All code that depends on numba's internals: compilation, linking, record types and the disk cache."""
