policies:
  saver:
    aliases: [копитель]
    source: invented
    note: Banks spare AP for Time techniques, and punches only when that kills.
    note_ru: Откладывает лишние ОД на приёмы Времени, а без оружия бьёт, только когда этим добивает.
    lines:
      - {role: reaction, from: [time]}
      - {role: heal, target: weakest, if: not ability.ca and target.hp <= 5}
      - {role: buff, move: false, if: not ability.ca}
      - role: transform
      - role: summon
      - {role: damage, from: [time]}
      - {role: damage, from: [mana, soul, item, mystery], if: ability.power > weapon.power}
      - attack
      - {do: unarmed, if: ability.kills or not time_cost or ca}
      - approach
