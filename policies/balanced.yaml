policies:
  balanced:
    aliases: [сбалансированная]
    source: invented
    note: >-
      The default. Uses all that a hero has, weighs control against damage, and saves for Time techniques until the
      fight is nearly won.
    note_ru: >-
      По умолчанию. Пускает в ход всё, что есть у героя, выбирает между контролем и уроном и копит на приёмы Времени,
      пока бой не выигран почти наверняка.
    params:
      low: 7      # heal an ally at or below this many HP
      dire: 3     # at or below this many, spend the Combat Action on it too
      spare: 6    # pay with HP only while this many would be left
      finish: 10  # stop saving once the last enemy has this many HP
      gain: 1.5   # spend the Combat Action on a buff or a debuff only if it is worth this many HP
    lines:
      - {role: reaction, from: [time, mana, soul, mystery, item, trick], if: not ability.futile}
      - {role: reaction, from: [life], if: hp - ability.cost >= spare and not ability.futile}
      - role: revive

      # What leaves the Combat Action in hand
      - role: heal
        target: weakest
        if: not ability.ca and target.hp <= low and target.wounds >= 3 and distance <= 4 and not target.summoned
      - {role: restore, move: false, if: not ability.ca and target.mp < 2 and target.max_mp >= 4}
      - {role: transform, if: enemy_distance <= 6}
      - {role: buff, move: false, if: not ability.ca and target.enemy_distance <= 5}
      - {role: debuff, move: false, prefer: target.threat, if: not ability.ca and not ability.futile}
      - {role: copy, move: false, if: not ability.futile}
      - {role: damage, from: [item, mystery], move: false, if: not ability.ca and ability.damage >= 2 and not ability.futile}

      # A punch finishes a neighbour when the weapon has someone else to strike
      - do: unarmed
        pay: ap
        move: false
        if: ca and enemy_distance <= 1 and enemies_within(weapon.range) >= 2 and ability.kills and not ability.futile

      # The Combat Action: a buff or a debuff when nothing else is worth more, else the strongest blow
      - {role: summon, if: enemy_distance <= 7}
      - role: debuff
        prefer: &best ability.worth - distance / 100
        if: &pays >-
          ability.ca and (not ability.hp_cost or hp - ability.hp_cost >= spare)
          and ability.worth >= gain + ability.hp_cost and ability.worth >= ability.alternative + ability.hp_cost
      - {role: buff, prefer: *best, if: *pays}
      - role: area
        prefer: ability.hits
        if: >-
          ability.hits >= 2 and ability.hits * ability.power > weapon.power
          and not ability.futile and not ability.failed
      - role: heal
        target: weakest
        if: ability.ca and target.hp <= dire and target.wounds >= 2 and not target.summoned
      - role: damage
        from: [time, mana, soul, trick]
        # A walk costs AP that could be banked.
        prefer: &blow ability.worth - max(distance / 10, (distance - ability.range) * 3)
        if: >-
          ability.ca and not ability.futile and not ability.failed
          and (ability.power > weapon.power or (ability.power == weapon.power and ability.range > weapon.range))
      - role: damage
        from: [life, mystery]
        prefer: *blow
        if: >-
          ability.ca and ability.power > weapon.power and (not ability.hp_cost or hp - ability.hp_cost >= spare)
          and not ability.futile and not ability.failed
      - {do: attack, prefer: *blow, if: not ability.futile and not ability.failed}

      # When the weapon is of no use: find out why, try other means, and only then try it again
      - {do: unarmed, if: weapon.failed or ability.failed}
      - role: damage
        if: >-
          (ability.ca or ability.cost) and (not ability.hp_cost or hp - ability.hp_cost >= spare)
          and (weapon.futile or weapon.failed or ability.failed) and not ability.futile
      - {do: attack, if: ability.failed and not ability.futile}

      # Spare AP go on a punch, unless they are worth more in the reserve
      - do: unarmed
        if: >-
          (ca or not time_cost or not reserve_cap or reserve >= reserve_cap
          or (enemies == 1 and enemies_hp <= finish) or ability.kills) and not ability.futile or target.learnable
      - {role: damage, from: [trick], move: false, if: not ca and not time_cost and not ability.futile}
      - {do: approach, if: not weapon.futile}
      - approach
