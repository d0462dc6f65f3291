creatures: By creature, in an average battle
abilities: By ability, in an average battle
averages: The copies of an entry are added together.
lines: By policy line, in an average battle
lines_note: The reasons are shares of the times that a line was read and did not fire. General lines that a creature has nothing for are left out.
never_fired: Policy lines that never fired
bands: By d20 band
no_bands: No monster here rolls a d20.
