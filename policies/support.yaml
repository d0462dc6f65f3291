policies:
  support:
    aliases: [поддержка]
    source: invented
    note: Looks after the others first, even with the Combat Action, and fights with what is left.
    note_ru: Сначала заботится о других, даже ценой Боевого действия, и сражается тем, что осталось.
    params: {hurt: 3}   # heal an ally who has lost this many HP
    lines:
      - role: reaction
      - role: revive
      - {role: heal, target: weakest, if: target.wounds >= hurt and not target.summoned}
      - {role: restore, move: false, if: target.mp < 2}
      - {role: buff, prefer: -target.enemy_distance, if: not ability.ca or enemy_distance > 2}
      - role: summon
      - {role: debuff, move: false, prefer: target.threat, if: not ability.ca}
      - {role: damage, from: [time, mana, soul, mystery], target: weakest, if: ability.power > weapon.power}
      - {do: attack, target: weakest}
      - {do: unarmed, target: weakest, if: ca or not time_cost or not reserve_cap or ability.kills}
      - approach
