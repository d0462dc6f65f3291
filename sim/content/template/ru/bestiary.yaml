# yaml-language-server: $schema=monstroboy.schema.json
format: 1
monsters:
  wolf:
    aliases: [Волк]
    source: invented
    hp: 8
    speed: 4
    attack: {damage: к4}
    actions:  # на остальных гранях к20 — базовая атака
      maul: {roll: 15-18, damage: к4+2, name_ru: Терзание}
      howl: {roll: 19-20, aura: fright, range: 3, name_ru: Вой}
