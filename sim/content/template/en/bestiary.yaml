# yaml-language-server: $schema=monstroboy.schema.json
format: 1
monsters:
  wolf:
    aliases: [Волк]
    source: invented
    hp: 8
    speed: 4
    attack: {damage: d4}
    actions:  # the other faces of the d20 pick the attack
      maul: {roll: 15-18, damage: d4+2}
      howl: {roll: 19-20, aura: fright, range: 3}
