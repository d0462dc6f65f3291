"""What the commands share: options, output and the console. `sim.cli` assembles the commands."""
