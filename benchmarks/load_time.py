"""Measure bestiary load times for tenfold size increases: `python -m benchmarks.load_time`."""

import tempfile
import time
from pathlib import Path

from sim.content import load
from sim.content.exporting import export_pack

MONSTER_TEMPLATE = (
    "  m{0}: {{hp: 5, tags: [t{0}], attack: {{damage: d4+{0}}}, actions: {{a{0}: {{roll: 1-5, heal: 2}}}}}}\n"
)


def measure_load_seconds(path):
    start = time.process_time()
    load({"use": [str(path)], "party": {"hero": {"hp": 1}}, "foes": {"m0": {}}})
    return time.process_time() - start


def measure_all_formats(directory, monster_count):
    """Return the CPU seconds to load `monster_count` monsters from YAML, CSV and xlsx."""
    pack = Path(directory, f"{monster_count}.yaml")
    pack.write_text("monsters:\n" + "".join(map(MONSTER_TEMPLATE.format, range(monster_count))))
    return [
        measure_load_seconds(pack),
        *(measure_load_seconds(export_pack(pack, pack.with_suffix(suffix))) for suffix in (".csv", ".xlsx")),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temp_directory:
        measure_all_formats(temp_directory, 1)  # warm-up: excludes imports and first-use costs
        print("| monsters | YAML | CSV | xlsx |\n|---|---|---|---|")
        for count in (100, 1_000, 10_000):
            print(
                f"| {count:,} |",
                *(f"{seconds:.2f} |" for seconds in measure_all_formats(temp_directory, count)),
            )
