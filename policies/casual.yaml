policies:
  casual:
    aliases: [простая]
    source: invented
    note: A simpler `balanced`. Uses all that a hero has, and saves for Time techniques until the fight is nearly won.
    note_ru: >-
      Упрощённая `balanced`. Пускает в ход всё, что есть у героя, и копит на приёмы Времени, пока бой
      не выигран почти наверняка.
    params:
      low: 7      # heal an ally at or below this many HP
      dire: 3     # at or below this many, spend the Combat Action on it too
      spare: 6    # pay with HP only while this many would be left
      finish: 10  # stop saving once the last enemy has this many HP
    lines:
      - {role: reaction, from: [time, mana, soul, mystery, item, trick]}
      - {role: reaction, from: [life], if: hp - ability.cost >= spare}
      - role: revive

      # What leaves the Combat Action in hand
      - role: heal
        target: weakest
        if: not ability.ca and target.hp <= low and target.wounds >= 3 and distance <= 4 and not target.summoned
      - {role: restore, move: false, if: not ability.ca and target.mp < 2 and target.max_mp >= 4}
      - {role: transform, if: enemy_distance <= 6}
      - {role: buff, move: false, if: not ability.ca and target.enemy_distance <= 5}
      - {role: debuff, move: false, prefer: target.threat, if: not ability.ca}
      - {role: copy, move: false}
      - {role: damage, from: [item, mystery], move: false, if: not ability.ca and ability.damage >= 2}

      # The Combat Action
      - {role: summon, if: enemy_distance <= 7}
      - {role: area, prefer: ability.hits, if: ability.hits >= 2 and ability.hits * ability.power > weapon.power}
      - role: heal
        target: weakest
        if: ability.ca and target.hp <= dire and target.wounds >= 2 and not target.summoned
      - role: damage
        from: [time, mana, soul, trick]
        # Written with `not`, so that it holds against a monster whose defences are hidden.
        if: >-
          ability.ca and not ability.damage == 0
          and (ability.power > weapon.power or (ability.power == weapon.power and ability.range > weapon.range))
      - {role: damage, from: [life], if: ability.ca and ability.power > weapon.power and hp - ability.cost >= spare}
      - {role: damage, from: [mystery], if: ability.ca and ability.power > weapon.power}
      - attack

      # Spare AP go on a punch, unless they are worth more in the reserve
      - do: unarmed
        if: >-
          ca or not time_cost or not reserve_cap or reserve >= reserve_cap
          or (enemies == 1 and enemies_hp <= finish) or ability.kills or target.learnable
      - {role: damage, from: [trick], move: false, if: not ca and not time_cost}
      - {role: buff, move: false, if: ability.ca and enemy_distance > 3}
      - approach
