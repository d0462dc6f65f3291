# Text that only files of formats 1 and 2 contain: their warnings and cautions are plain English strings.
"<text>:{}": "<текст>:{0:n}"
"`{}` would come to {}, above the limit of {}": "`{0}` дойдёт до {1}, а предел — {2:n}"
"on a copy, which takes the technique's": "у копии: она берёт это у приёма"
"on a reaction, which its `when` sets off": "у реакции: её запускает `when`"
"on a part, which lasts as long as its whole": "у части: она существует, пока существует целое"
"on one who `arrives` after the first Phase": "у того, кто прибывает (`arrives`) после первой Фазы"
"beside `prefer`, which orders the targets in its place": "рядом с `prefer`: порядок целей тогда задаёт он"
"'{}' comes to {} at most; HP are from 1 to {}": "«{0}» даёт не больше {1}, а ОЗ бывают от 1 до {2:n}"
"this touches nothing in play: no creature here uses it, or each sets its own value":
  "это не затрагивает ничего в игре: ни одно существо здесь этим не пользуется, или у каждого своё значение"
"A figure": "Одна из величин"
"{} grew past {} for {}. Cap it with min(…), or limit its `stacks`":
  "{0:text} превышает {1:n}, когда действует {2:term}. Ограничьте это через min(…) или задайте предел `stacks`"
"Reactions or strikes set one another off without end, around '{}' of {}. Give one of them a cost or `once`":
  "Реакции или удары без конца вызывают друг друга, в их числе «{0}» у {1:term}. Задайте чему-то из них цену или `once`"
"nothing follows from level {}: {}": "уровень {0} ничего не даёт: {1:text}"
"nothing follows from the level of {}: {}": "новый уровень ничего не даёт ({0}): {1:text}"
"is taken for the HP at level 1, so on the ladder it comes to {}":
  "считается значением ОЗ на 1-м уровне, поэтому по шкале получится {0}"
"stands alone, and takes nothing from the {} of that name":
  "это самостоятельное описание: оно ничего не наследует у {0:of} с тем же именем"
"is cut to `rules.reserve_cap`, {}": "урезается до `rules.reserve_cap`, то есть до {0}"
"is cut to `rules.mystery_cap`, {}": "урезается до `rules.mystery_cap`, то есть до {0}"
"is someone standing, whom `revive` does nothing for. Write `target: fallen`":
  "это тот, кто на ногах, и `revive` ему ничего не даст. Напишите `target: fallen`"
"is someone who is out, and only `revive` does anything for them":
  "это выбывший, а на него действует только `revive`"
"'{}' is borne only as a trait, and a trait is never dispelled":
  "«{0}» встречается только как врождённая Аура, а такие не снимаются"
"nobody here can pass it: d6 + {} comes to {} at most": "никто здесь её не пройдёт: к6 + {0} даёт не больше {1}"
"does nothing, and no condition asks about it. Give it `bonus`, `forbids` or the like":
  "ничего не делает, и ни одно условие её не проверяет. Добавьте `bonus`, `forbids` или что-то подобное"
"has no effect on a hero of the party: it is what beating a foe earns":
  "не действует у героя отряда: это награда за победу над противником"
"'{}' is never called, since it has `summonable: false`": "«{0}» никогда не призывается из-за `summonable: false`"
"takes the user's level off the roll. If that is meant, write `level`; to drop a die, 4d6dl1":
  "вычитает из броска уровень применившего. Если так и задумано, напишите `level`; чтобы отбросить кубик — 4d6dl1"
"is read as a programmer's number. Write it in plain digits":
  "читается как число в программистской записи. Напишите его обычными цифрами"
"'{}' is a subtraction. For the least and the most, write {}":
  "«{0}» — вычитание. Чтобы задать наименьшее и наибольшее, напишите {1}"
"is a test of the dice's sum, and counts no successes: it comes to 1 or 0":
  "— сравнение суммы кубиков, а не подсчёт успехов: оно даёт 1 или 0"
"is a test: it comes to 1 or 0": "— сравнение: оно даёт 1 или 0"
"takes the second roll from the first, so it is mostly 0. For a range, choose one of the two":
  "вычитает второй бросок из первого и чаще всего даёт 0. Для диапазона выберите один из двух"
"comes to {} at most, so it is never above 0 and counts as 0":
  "даёт не больше {0}, то есть никогда не выше 0, и считается нулём"
"is read as {}, and the remark '{}' is not played": "читается как {0}, а пометка «{1}» в игре не учитывается"
"`self.distance` is always 0. For that between the two, write `distance`":
  "`self.distance` всегда равно 0. Расстояние между двумя существами — это `distance`"
"`{}` is in points, and not a share. For a half, write max_{} / 2":
  "`{0}` — это очки, а не доля. Половина записывается как max_{1} / 2"
"{} Add `joins: true` if it must be beaten, else `joins: false`":
  "{0:text} Добавьте `joins: true`, если его нужно победить, иначе `joins: false`"
"is after `rules.max_phases`, {}, so it never comes and is never beaten":
  "позже, чем `rules.max_phases` ({0}), так что существо не появится и не будет побеждено"
"a map's terrain has no maker, so it works on nobody":
  "у местности с карты нет создателя, поэтому она ни на кого не действует"
"a map's terrain has no maker, so this moves nobody. `teleport: away` needs none":
  "у местности с карты нет создателя, поэтому это никого не сдвинет. Без него работает `teleport: away`"
"a map's terrain has no maker, so '{}' joins the side of whoever sets it off":
  "у местности с карты нет создателя, поэтому «{0}» встанет на сторону того, на ком она сработала"
"{} For {}, write {}": "{0:text} Чтобы вышло {1:n}, напишите {2:n}"
"{} To build on it, add `base: {}`": "{0:text} Чтобы взять то определение за основу, добавьте `base: {1}`"
"heals the creature that it hurts. For the user: `effects: [{{heal: …, to: self}}]`":
  "лечит то же существо, которое ранит. Чтобы лечить применившего: `effects: [{{heal: …, to: self}}]`"
"all outcomes are equally likely, and each then works only by its `chance`":
  "все исходы равновероятны, а выпавший ещё и срабатывает лишь со своим `chance`"
"{} For these odds, write `weights: {}` instead":
  "{0:text} Чтобы получить эти шансы, напишите вместо этого `weights: {1}`"
"is a subtraction, not a range. Write one number, or dice such as d6":
  "— вычитание, а не диапазон. Напишите одно число или кубики, например d6"
"{} may be a date that a spreadsheet made of something like 1-6":
  "{0:n} может оказаться датой, которую табличный редактор сделал из записи вроде 1-6"
"'{}' is the whole value, and is not added to {}": "«{0}» — это всё значение целиком, оно не прибавляется к {1:text}"
"what its base has": "значению основы"
"a roll": "броску"
"multiplies one roll. If that is meant, write *; for several blows, list each under `effects`":
  "умножает один бросок. Если так и задумано, напишите *; если ударов несколько, перечислите их в `effects`"
"all of '{}' is {}. For two kinds of damage, list each under `effects`":
  "весь урон «{0}» относится к стихии {1}. Если стихий две, перечислите удары в `effects`"
"the battle is won with '{}' still standing, since it is only a summon":
  "бой считается выигранным, даже если «{0}» ещё на ногах: это лишь призванное существо"
"adds to the basic attack, which this `if` leaves out. For a technique, write `all_damage`":
  "прибавляется к базовой атаке, а это `if` её исключает. Для приёма пишите `all_damage`"
"'{}' is not added to the stat. For that, write `change` and `by`":
  "«{0}» не прибавляется к параметру. Чтобы прибавить, напишите `change` и `by`"
"sets the bonus to `{}`, which is added to the basic attack's own":
  "задаёт не само значение `{0}`, а бонус, который прибавляется к нему у базовой атаки"
"'{}' replaces the value. To change it by that much, write {} (+= adds, -= subtracts, *= multiplies)":
  "«{0}» заменяет значение. Чтобы изменить его на столько, напишите {1} (+= прибавляет, -= отнимает, *= умножает)"
"{}: {} is one value. To try each in turn, write {}..{}":
  "{0}: {1} — одно значение. Чтобы перебрать все по очереди, напишите {2}..{3}"
