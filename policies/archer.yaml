policies:
  archer:
    aliases: [стрелок]
    source: invented
    note: Keeps its distance. Steps back to a cell that it can still shoot from, and only then shoots.
    note_ru: Держит дистанцию. Отходит на клетку, с которой ещё можно стрелять, и только потом стреляет.
    params: {safe: 4}   # step back from an enemy nearer than this
    lines:
      - role: reaction
      - {role: heal, move: false, target: weakest, if: not ability.ca and target.hp <= 4}
      - {do: retreat, keep_shot: true, if: weapon.range > 1 and enemy_distance < safe}
      - {role: buff, move: false, if: not ability.ca or enemy_distance > weapon.range + speed}
      - {role: transform, if: enemy_distance >= safe}
      - role: summon
      - {role: area, prefer: ability.hits, if: ability.range > 1 and ability.hits >= 2}
      - {role: damage, from: [time, mana, soul, mystery, item], target: weakest, if: ability.range > 1 and ability.power > weapon.power}
      - {do: attack, target: weakest}
      - {do: unarmed, if: ca or not time_cost or not reserve_cap or ability.kills}
      - approach
