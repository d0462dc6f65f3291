# content/building/warnings/__init__.py
"no day of the campaign names this encounter": "эта стычка не названа ни в одном дне кампании"
"{} more": "и ещё {0:n}"
"no day of the campaign names this Milestone": "эта Веха не названа ни в одном дне кампании"

# content/building/warnings/advancing.py
"nothing in play reads it, and HP and SP do not rise with it": "в игре от него ничего не зависит, а ОЗ и ДЗ с ним не растут"
"Set `rules.ladder`, or raise them yourself": "Задайте `rules.ladder` или поднимите их сами"
"Raise its `hp` and attack yourself": "Поднимите `hp` и атаку сами"
"level {} has no effect: {}": "уровень {0} ничего не даёт: {1:text}"
"does nothing. Give it `raises`, `weapon`, `gear`, `techniques` or `opens`":
  "ничего не делает. Добавьте `raises`, `weapon`, `gear`, `techniques` или `opens`"
"the level of {} has no effect: {}": "новый уровень ничего не даёт ({0}): {1:text}"
"opens nothing: the Mystery is open already, `next` finds none under `unlocks`, or `rules.mysteries_max` is reached":
  "ничего не открывает: Таинство уже открыто, для `next` ничего нет в `unlocks` или достигнут `rules.mysteries_max`"

# content/building/warnings/definitions.py
"{}, and at most {} can be spent": "{0:term}, а потратить можно не больше {1:n}"
"AP, and Speed {} gives at most {}": "ОД, а Скорость {0:n} даёт не больше {1:n}"
"AP, and Speed {} with a full reserve of {} gives at most {}":
  "ОД, а Скорость {0:n} с полным резервом в {1:n} даёт не больше {2:n}"
"'{}' can never be paid for: it costs {} {}": "за «{0}» никогда не удастся заплатить: цена — {1} {2:text}"
"can never be spent, since this hero knows no Time technique":
  "потратить не на что: этот герой не знает приёмов Времени"
"is capped at `rules.reserve_cap`, {}": "урезается до `rules.reserve_cap`, то есть до {0}"
"is capped at `rules.mystery_cap`, {}": "урезается до `rules.mystery_cap`, то есть до {0}"
"this hero neither has nor unlocks '{}', so it never grows":
  "Таинства «{0}» у героя нет, и он его не откроет, так что расти оно не будет"
"has no `attack` and no `actions`, so it harms nobody":
  "нет ни `attack`, ни `actions`, так что это существо никому не вредит"
"costs nothing, so a policy could use it without end. Give it a `cost`, or `once: phase`":
  "ничего не стоит, и тактика может применять это без конца. Задайте `cost` или `once: phase`"
"no line reads this param": "этот параметр не используется ни в одной строке"
"never fires: the `end` above it has no `if`": "никогда не срабатывает: у `end` выше нет `if`"

# content/building/warnings/idle_fields.py
"has no effect: nothing resists pure damage. `immune: [pure]` stops it":
  "не действует: сопротивления чистому урону не бывает. Его останавливает `immune: [pure]`"
"has no effect beside `immune: [{}]`": "не действует рядом с `immune: [{0}]`"
"on a reaction": "у реакции"
"reads `technique_range`, which is 0 outside a reaction": "использует `technique_range`, а вне реакции это 0"
"its first effect reads `last`, which is 0 with no effect before it":
  "первый эффект использует `last`, а без предыдущего эффекта это 0"
"with `target: self`; an `area` has a `radius`": "при `target: self`; у `area` есть `radius`"
"has no effect: each effect goes to the user, or has an area of its own":
  "не действует: каждый эффект достаётся применившему или имеет свою область"
"selects a fallen creature, on which only `revive` has an effect":
  "это выбывший, а на него действует только `revive`"
"on a basic attack, which a policy names by its verb": "у базовой атаки: тактика вызывает её своей командой"
"with `pay: ca`": "при `pay: ca`"
"has no effect on a monster, whose action always takes its turn":
  "не действует у монстра: его действие всегда занимает весь ход"
"with no `aspect`, since monsters pay no AP": "без `aspect`: монстры не платят ОД"
"is never used, since it needs a basic attack and this monster has no `attack`":
  "никогда не применяется: нужна базовая атака, а у этого монстра нет `attack`"
"'{}' is used only as a trait, and a trait is never dispelled":
  "«{0}» встречается только как врождённая Аура, а такие не снимаются"
"gives one stack at most, since '{}' has no `stacks`": "даёт не больше одного слоя: у «{0}» нет `stacks`"
"has no effect on a monster, which has no AP, reserve or inventory":
  "не действует у монстра: у него нет ни ОД, ни резерва, ни инвентаря"
"has no effect on a smart monster, which rolls no d20": "не действует у умного монстра: он не бросает к20"
"no creature here can pass this check: d6 + {} is at most {}":
  "никто здесь её не пройдёт: к6 + {0} даёт не больше {1}"
"the charges are never spent, since the aura has no `reactions`": "заряды никогда не тратятся: у Ауры нет `reactions`"
"does nothing, and no condition references it. Give it a field such as `bonus` or `forbids`":
  "ничего не делает, и ни одно условие её не проверяет. Добавьте `bonus`, `forbids` или что-то подобное"
"does nothing. Give it `bonus` or `techniques`": "ничего не делает. Добавьте `bonus` или `techniques`"
"has no effect on a hero of the party: it is the reward for defeating a foe":
  "не действует у героя отряда: это награда за победу над противником"
"while nothing here has `summon: learnt`": "без единого `summon: learnt` в игре"
"'{}' is never summoned, since it has `summonable: false`":
  "«{0}» никогда не призывается из-за `summonable: false`"
"while `rules.unlock_every` is 0": "при `rules.unlock_every`, равном 0"
"has no effect on a smart monster, which follows its `policy`":
  "не действует у умного монстра: он следует своей `policy`"

# content/building/warnings/misread.py
"rolls one die with that many sides. For tens and units, write d6*10+d6":
  "бросает один кубик с таким числом граней. Для десятков и единиц напишите d6*10+d6"
"adds one number and subtracts the next. For a range, write dice such as d6":
  "прибавляет одно число и вычитает следующее. Для диапазона напишите кубики, например d6"
"for this hero, '{}' of '{}' {}": "для этого героя «{0}» у «{1}» {2:text}"
"subtracts the second roll from the first, so it is mostly 0. For a range, choose one of the two":
  "вычитает второй бросок из первого и чаще всего даёт 0. Для диапазона выберите один из двух"
"evaluates to at most {}, so it is never above 0 and counts as 0":
  "даёт не больше {0}, то есть никогда не выше 0, и считается нулём"
"'{}' is 1%. Write 100 for always, or 1% if that is meant":
  "«{0}» — это 1%. Напишите 100, если нужно «всегда», или 1%, если так и задумано"
"keeps every die that it rolls. For the better of two, write 2d20kh1":
  "оставляет все брошенные кубики. Чтобы взять лучший из двух, напишите 2d20kh1"
"is one of the four rolls, picked by a d4. For several blows, list each under `effects`":
  "— один из четырёх бросков, выбранный по к4. Если ударов несколько, перечислите их в `effects`"

# content/building/warnings/staging.py
"is after `rules.max_phases`, {}, so it never arrives and is never defeated":
  "позже, чем `rules.max_phases` ({0}), так что существо не появится и не будет побеждено"
"on a creature that is not a part. Name it under another's `parts`":
  "у существа, которое не является частью. Назовите его в `parts` другого"
"never happens, since the terrain has no `phases` and so never ends":
  "никогда не происходит: у местности нет `phases`, и она не исчезает"
"is all of its {} HP or more, so it begins with 1 HP":
  "не меньше всех его ОЗ ({0}), так что существо начнёт бой с 1 ОЗ"
"on a summon, a part or a form": "у призванного существа, части или облика"
"on a part that is not `detached`": "у части без `detached`"
"a map's terrain has no creator, so it affects no creature":
  "у местности с карты нет создателя, поэтому она ни на кого не действует"
"a map's terrain has no creator, so this moves no creature. `teleport: away` needs none":
  "у местности с карты нет создателя, поэтому это никого не сдвинет. Без него работает `teleport: away`"
"a map's terrain has no creator, so '{}' joins the side of the creature that triggers it":
  "у местности с карты нет создателя, поэтому «{0}» встанет на сторону того, на ком она сработала"

# content/building/warnings/stats.py
"is 0, which changes nothing": "равно 0 и ничего не меняет"
"reaches only its bearer. `shared` passes on `immune`, and the `defence` and `resist` of `bonus`":
  "достаётся только носителю. `shared` передаёт союзникам `immune`, а из `bonus` — `defence` и `resist`"
