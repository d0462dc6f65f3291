name: Ten fights
note: What `audit` is timed on. A fight near an edge of its target would take up to sixteen times the battles.
use: [goblin-ambush]
encounters:
  bats: {foes: {bat: {count: 6}, ruin_demon: {count: 3}}, target: &usual 0.7..0.9}
  ford: {foes: {serpent: {count: 8}, mermaid: {}}, target: *usual}
  scouts: {foes: {goblin: {count: 12}}, target: *usual}
  glade: {foes: {pixie: {count: 5}, salamander: {count: 3}, pixie_queen: {}}, target: *usual}
  den: {foes: {bear: {count: 4}, forest_spirit: {count: 2}}, target: *usual}
  camp: {foes: {goblin: {count: 8}, goblin_lord: {}, golem: {count: 3}}, target: *usual}
  bears: {foes: {bear: {count: 4}}, target: *usual}
  guards: {foes: {golem: {count: 2}, goblin: {count: 6}}, target: *usual}
  ruin: {foes: {ruin_demon: {count: 6}, salamander: {count: 2}}, target: *usual}
  court: {foes: {goblin_lord: {}, goblin: {count: 6}, bear: {count: 2}}, target: *usual}
campaign:
  days: [[bats], [ford], [scouts], [glade], [den], [camp], [bears], [guards], [ruin], [court]]
