# The values of the rulings, which in English are shown as they are typed.
reserve_lasts: {forever: forever, day: day, battle: battle}
monster_ties: {after: after, before: before}
monster_initiative: {each: each, group: group}
failed_roll: {lost: lost, attack: attack}
move_after_acting: {true: true, false: false}
diagonals: {one: one, free: free, none: none}
target_ties: {random: random, first: first}
cell_ties: {top_left: top_left, top_right: top_right, bottom_left: bottom_left, bottom_right: bottom_right, random: random}
push_ties: {row: row, column: column}
hidden_stats: {true: true, false: false}
new_use: {today: today, tomorrow: tomorrow}
ladder: {none: none}
name:
  reserve_cap: Most AP in a reserve
  reserve_lasts: How long the reserve is kept
  unarmed_ap: AP for an unarmed attack
  equip_ap: AP to put on or take off an item
  equip_sp: SP to put on or take off an item
  give_ap: AP to give or take an item
  mystery_cap: Most daily uses of one Mystery
  mysteries_max: Most Mysteries of one hero
  uses_per_win: Uses gained for a win
  monster_ties: Monsters tied with heroes act
  monster_initiative: Monsters roll initiative
  failed_roll: A d20 action that cannot be done
  move_after_acting: A monster walks after it acts
  diagonals: Diagonal steps in a turn
  target_ties: Choice among equal targets
  cell_ties: Choice among equal cells
  push_ties: Direction of a diagonal push
  hidden_stats: Monsters' figures hidden until identified
  new_use: When a new use can be spent
  unlock_every: Wins that open a Mystery (0 is never)
  ladder: The ladder of HP and SP by level
  max_phases: Phases before a timeout
max_phases: {none: until a stalemate}
