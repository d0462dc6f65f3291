policies:
  thrifty:
    aliases: [бережливая]
    source: invented
    note: For campaigns. Keeps uses and items for the day's later fights, unless someone is about to fall.
    note_ru: Для кампаний. Бережёт использования и предметы для следующих боёв дня, если только кто-то не при смерти.
    params: {keep: 1}   # uses kept for each fight still to come today
    lines:
      - {role: reaction, from: [time, mana]}
      - role: revive
      - {role: heal, target: weakest, if: not ability.ca and not target.summoned and target.hp <= (5 if ability.uses > keep * battles_left else 2)}
      - {role: transform, if: ability.uses > keep * battles_left and enemy_distance <= 6}
      - {role: buff, move: false, if: not ability.ca and ability.uses > keep * battles_left and target.enemy_distance <= 5}
      - {role: debuff, move: false, if: not ability.ca and ability.uses > keep * battles_left}
      - {role: copy, move: false, if: not battles_left}
      - {role: summon, if: ability.uses > keep * battles_left and enemy_distance <= 7}
      - {role: area, prefer: ability.hits, if: ability.hits >= 2}
      - {role: damage, from: [time, mana], target: weakest, if: ability.power > weapon.power}
      - {role: damage, from: [mystery, item], target: weakest, if: ability.power > weapon.power and ability.uses > keep * battles_left}
      - {do: attack, target: weakest}
      - {do: unarmed, target: weakest, if: ca or not time_cost or not reserve_cap or ability.kills}
      - approach
