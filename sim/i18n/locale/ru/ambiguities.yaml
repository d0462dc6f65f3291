# Errors for input that has two readings.
"'{}' would replace the value. To change it by that much, write {}{}={} (+= adds, -= subtracts, *= multiplies). To replace it, write {}:={}":
  "«{0}» заменило бы значение. Чтобы изменить его на столько, напишите {1}{2}={3} (+= прибавляет, -= отнимает, *= умножает). Чтобы заменить, напишите {4}:={5}"
"this would change the part '{}' of {} too. Name the entries, and change the part with monsters.{}, or give one of the two a part of its own":
  "это изменило бы часть «{0}» и у {1}. Назовите записи по именам, а часть измените через monsters.{2}, либо дайте одному из двух собственную часть"
"subtracts the user's level from the roll. To drop the lowest die, write dl1, as in 4d6dl1":
  "вычитает из броска уровень применившего. Чтобы отбросить наименьший кубик, напишите dl1, например 4d6dl1"
"is a subtraction, not a range. For a range, write dice such as d6":
  "— вычитание, а не диапазон. Для диапазона напишите кубики, например d6"
"multiplies one roll. For several blows, list each under `effects`":
  "умножает один бросок. Если ударов несколько, перечислите их в `effects`"
"is parsed as a numeric literal in another notation. Write it in decimal digits":
  "читается как число в другой записи. Запишите его десятичными цифрами"
"compares the sum of the dice, and does not count successes: it evaluates to 1 or 0. To count successes, add a comparison for each die, as in (d10>7)+(d10>7). To choose a roll, use `one_of`":
  "— сравнение суммы кубиков, а не подсчёт успехов: оно даёт 1 или 0. Чтобы считать успехи, сложите сравнения для каждого кубика: (d10>7)+(d10>7). Для выбора броска есть `one_of`"
"is a comparison: it evaluates to 1 or 0. For a condition, write it under `if`":
  "— сравнение: оно даёт 1 или 0. Условие пишется в `if`"
"evaluates to at most {}, so it is never above 0 and counts as 0. For a loss or a range, write a positive amount, such as 2 or d6":
  "даёт не больше {0}, то есть никогда не выше 0, и считается нулём. Для потери или диапазона напишите положительную величину, например 2 или d6"
"'{}' {}. If it is meant as it is read, write {}":
  "«{0}» {1:text}. Если так и задумано, напишите {2}"
"is read as {}, and the remark '{}' is ignored. If it is only a note, write {} and move it to `note`. If it is a rule, write it under `element`, `effects` or `bonuses`":
  "читается как {0}, а пометка «{1}» в игре не учитывается. Если это лишь примечание, напишите {2}, а её перенесите в `note`. Если это правило, запишите его в `element`, `effects` или `bonuses`"
"all of '{}' is {}. If that is meant, move {} to `element`. For two kinds of damage, list each under `effects`":
  "весь урон «{0}» относится к стихии {1}. Если так и задумано, перенесите {2} в `element`. Если стихий две, перечислите удары в `effects`"
"'{}' is the whole value, and is not added to what its base has. If that is meant, write {}. To add, write the total":
  "«{0}» — это всё значение целиком, оно не прибавляется к значению основы. Если так и задумано, напишите {1}. Чтобы прибавить, напишите сумму"
"'{}' is the whole value, and is not added to a roll. For a fixed initiative, write {}. For a rolled one, remove `initiative`":
  "«{0}» — это всё значение целиком, оно не прибавляется к броску. Для постоянной инициативы напишите {1}. Чтобы её бросали, уберите `initiative`"
"'{}' is the whole value, and is not added to a roll. If that is meant, write {}. To add it, write the dice too, as in d6{}":
  "«{0}» — это всё значение целиком, оно не прибавляется к броску. Если так и задумано, напишите {1}. Чтобы прибавить, напишите и кубики, например d6{2}"
"`self.distance` is always 0. If that is meant, write 0. For the distance between the two, write `distance`":
  "`self.distance` всегда равно 0. Если так и задумано, напишите 0. Расстояние между двумя существами — это `distance`"
"`{}` is in points, not a fraction. For a half, write max_{} / 2. For points, compare with a whole number":
  "`{0}` — это очки, а не доля. Половина записывается как max_{1} / 2. Очки сравнивайте с целым числом"
"'{}' is a subtraction. If that is meant, write ({}). For a minimum and a maximum, write [{}, {}]":
  "«{0}» — вычитание. Если так и задумано, напишите ({1}). Чтобы задать наименьшее и наибольшее, напишите [{2}, {3}]"
"heals the creature that it hurts. If that is meant, add `target: enemy`. For the user: `effects: [{{heal: …, to: self}}]`":
  "лечит то же существо, которое ранит. Если так и задумано, добавьте `target: enemy`. Чтобы лечить применившего: `effects: [{{heal: …, to: self}}]`"
"selects a standing creature, on which `revive` has no effect. To revive, write `target: fallen`. Otherwise remove `revive`":
  "это тот, кто на ногах, и `revive` ему ничего не даст. Чтобы поднимать павших, напишите `target: fallen`. Иначе уберите `revive`"
"the battle is won with '{}' still standing, since it is only a summon. Add `joins: true` if it must be defeated, else `joins: false`":
  "бой считается выигранным, даже если «{0}» ещё на ногах: это лишь призванное существо. Добавьте `joins: true`, если его нужно победить, иначе `joins: false`"
"all outcomes are equally likely, and each then works only by its `chance`. If that is meant, add `weights: {}`. For these odds, write `weights: {}` instead":
  "все исходы равновероятны, а выпавший ещё и срабатывает лишь со своим `chance`. Если так и задумано, добавьте `weights: {0}`. Чтобы получить эти шансы, напишите вместо этого `weights: {1}`"
"'{}' is not added to the stat. For that, write `change` and `by`. To set it, write {}":
  "«{0}» не прибавляется к параметру. Чтобы прибавить, напишите `change` и `by`. Чтобы задать его, напишите {1}"
"sets the bonus to `{}`, which is added to the basic attack's own. If that is meant, write {}. To replace the attack, use `transform`":
  "задаёт не само значение `{0}`, а бонус, который прибавляется к нему у базовой атаки. Если так и задумано, напишите {1}. Чтобы заменить атаку, есть `transform`"
"has its own `hp`, so it inherits nothing from the {} of that name. To build on it, add `base: {}`. For a new creature, add `base: null`":
  "задаёт свои `hp` и потому ничего не наследует у {0:of} с тем же именем. Чтобы взять то определение за основу, добавьте `base: {1}`. Для нового существа добавьте `base: null`"
"is interpreted as the HP at level 1, so the ladder raises it to {}. For {}, write {}. If {} is meant, write ({})":
  "считается значением ОЗ на 1-м уровне, поэтому по шкале получится {0}. Чтобы вышло {1}, напишите {2}. Если задумано {3}, напишите ({4})"
"adds to the basic attack, which this `if` leaves out. For a technique, write `all_damage`. For a technique's `strike` alone, write `if: ({})`":
  "прибавляется к базовой атаке, а это `if` её исключает. Для приёма пишите `all_damage`. Если бонус только для `strike` приёма, напишите `if: ({0})`"
"{} may be a date that a spreadsheet made of something like 1-6. For a roll, write dice such as d6. If the number is meant, write {} (number)":
  "{0} может оказаться датой, которую табличный редактор сделал из записи вроде 1-6. Для броска напишите кубики, например d6. Если это число, напишите {1} (число)"
"{}: {} is one value. To try each in turn, write {}..{}. For the one value, write [{}, {}]":
  "{0}: {1} — одно значение. Чтобы перебрать все по очереди, напишите {2}..{3}. Для одного значения напишите [{4}, {5}]"
