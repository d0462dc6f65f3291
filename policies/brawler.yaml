policies:
  brawler:
    aliases: [драчун]
    source: invented
    note: Never saves. Spare AP go on a punch.
    note_ru: Никогда не копит. Лишние ОД уходят на безоружную атаку.
    lines:
      - {role: heal, target: weakest, if: not ability.ca and target.hp <= 5}
      - {role: buff, move: false, if: not ability.ca}
      - role: transform
      - role: summon
      - {role: damage, from: [mana, soul, item, mystery], if: ability.power > weapon.power}
      - attack
      - unarmed
      - approach
