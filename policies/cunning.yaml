policies:
  cunning:
    aliases: [хитрый]
    source: invented
    note: For a smart monster. Uses the action that suits the moment, and picks on the weakest.
    note_ru: Для умного монстра. Выбирает действие по обстановке и бьёт слабейшего.
    params: {hurt: 4}
    lines:
      - role: revive
      - {do: attack, target: weakest, if: ability.kills}
      - {role: heal, target: weakest, if: target.wounds >= hurt and target.hp <= hurt}
      - role: summon
      - {role: area, if: ability.hits * ability.power > weapon.power}
      - {role: damage, target: weakest, if: ability.power > weapon.power}
      - {role: debuff, target: strongest, if: not target.banes and target.hp > 2 * hurt}
      - {do: attack, target: weakest}
      - {role: damage, target: weakest}
      - {role: buff, move: false}
