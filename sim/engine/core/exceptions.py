"""The exception that compiled code raises on a fault. It can be imported without numba."""


class EngineAbort(Exception):
    """The engine aborted. `EngineContext.fault_report` holds the cause."""
