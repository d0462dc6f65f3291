"""Row types of the tables of the `bench` study."""

from sim.results.table_schema import Row


class TimingRow(Row):
    """The timing of one benchmark case.

    Attributes:
        case: Name of the benchmark case.
        cores: Number of workers.
        battles: Battles simulated.
        turns: Creature turns simulated.
        seconds: Wall-clock time.
        turns_per_second: Throughput.
        signature: Checksum of the result rows.
    """

    case: str
    cores: int
    battles: int
    turns: int
    seconds: float
    turns_per_second: float
    signature: str
