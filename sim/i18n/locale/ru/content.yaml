# content/building/advancement.py
"level {} exceeds the highest level of the ladder '{}', {}": "уровень {0} выше последнего уровня шкалы «{1}» ({2})"
"the party has no entry {}.{}": "в отряде нет участника {0:term}.{1:text}"
"for '{}', {}": "для «{0}»: {1:text}"
"{} would be wielded at once. Give them one `slot`": "{0:list} оказались бы в руках одновременно. Дайте им один `slot`"
"`{}` would reach {}, above the limit of {}": "`{0}` дойдёт до {1}, а предел — {2:n}"

# content/building/assembly.py
"more than the limit of {} heroes": "героев больше предела в {0:n}"
"with `encounters`, each encounter has its own. Move this into one":
  "когда есть `encounters`, это задаётся в каждой стычке. Перенесите это в одну из них"
"more than the limit of {} encounters": "стычек больше предела в {0:n}"
"this section requires a campaign, as in `campaign: {{days: [[first, second]]}}`":
  "для этого нужна кампания, например `campaign: {{days: [[first, second]]}}`"
"longer than the limit of {} days": "дней больше предела в {0:n}"
"lists more than the limit of {} steps": "шагов больше предела в {0:n}"
"no day has a battle. Name an encounter in one": "ни в одном дне нет боя. Назовите стычку хотя бы в одном"
"expected a list of Milestones, not {}": "нужен список Вех, а не {0:term}"
"more than the limit of {} Milestones": "Вех больше предела в {0:n}"
"its days reach {} Milestones, with `repeat`; the limit is {}":
  "с учётом `repeat` за эти дни набирается Вех: {0:n}, а предел — {1:n}"
"there is no encounter, event or Milestone {}.{}": "нет стычки, события или Вехи {0:term}.{1:text}"
"'{}' names both an event and a Milestone. Rename one": "«{0}» — имя и события, и Вехи. Переименуйте что-то одно"
"expected all, random, weakest or an entry of the party, not {}":
  "нужно all, random, weakest или участник отряда, а не {0:term}"
"no creature is listed. Write `{}:` and below it `name: {{…}}` for each":
  "никто не указан. Напишите `{0}:`, а ниже — `имя: {{…}}` для каждого"
"more entries than the limit of {} creatures": "записей больше предела в {0:n} {0:существо|существа|существ}"
"every `count` is 0, so nobody would fight": "каждый `count` равен 0, так что сражаться некому"
"{} creatures in one battle; the limit is {}": "существ в одном бою: {0:n}, а предел — {1:n}"

# content/building/builder.py
"{{key: value}}": "{{ключ: значение}}"
"expected something like {}, not {}": "нужно что-то вроде {0:text}, а не {1:term}"
"expected one name": "нужно одно имя"
"{} To define the creature inline, give it `hp`": "{0:text} Чтобы описать существо прямо здесь, задайте ему `hp`"
"the `base` references form a cycle: {}. Remove one `base`":
  "ссылки `base` образуют цикл: {0}. Уберите одну `base`"
"the chain of bases is longer than the limit of {}": "цепочка основ длиннее предела в {0:n}"
"'{}' is listed twice. Keep one": "«{0}» встречается дважды. Оставьте что-то одно"

# content/building/checks.py
"`again` rolls a monster's d20, so it has no effect outside a monster's actions":
  "`again` бросает к20 монстра, поэтому вне действий монстра ничего не делает"
"this is the basic attack, which cannot strike with itself. Give it `damage`":
  "это базовая атака, и бить самой собой она не может. Задайте ей `damage`"
"has no effect {}": "не действует {0:text}"
"only a whole definition may have a `base`. Define this ability in full":
  "`base` бывает только у отдельного определения. Распишите эту способность полностью"
"under `{}`, which is never a reaction": "внутри `{0}`: это не бывает реакцией"
"this does nothing. Give it `damage`, `heal`, `aura` or `effects`":
  "это ничего не делает. Добавьте `damage`, `heal`, `aura` или `effects`"
"more than the limit of {} effects": "эффектов больше предела в {0:n}"
"without `damage` beside it": "без `damage` рядом"
"`copy` must be the ability's only effect": "`copy` должен быть единственным эффектом способности"
"on a copy, which inherits it from the technique": "у копии: она берёт это у приёма"
"with `target: self`": "при `target: self`"
"on a weapon, whose attack is never a reaction": "у оружия: его атака не бывает реакцией"
"on a reaction, which is triggered by its `when`": "у реакции: её запускает `when`"
"on an unarmed attack; see `pay` and `cost`": "у безоружной атаки; см. `pay` и `cost`"
"'{}' reads `rolled`, but no `roll` effect comes before it": "«{0}» использует `rolled`, но перед этим нет эффекта `roll`"
"on `copy`": "у `copy`"
"on `one_of`; give it to an outcome": "у `one_of`; задайте это одному из исходов"
"on an effect that always goes to its user": "у эффекта, который всегда достаётся применившему"
"a creature cannot be pushed away from itself. Use `teleport`":
  "нельзя оттолкнуть от самого себя. Используйте `teleport`"
"with `to: self`; write `area: {{around: self}}` alone": "при `to: self`; напишите просто `area: {{around: self}}`"
"on a swap": "при обмене местами"
"on a part, which lasts as long as its parent creature": "у части: она существует, пока существует целое"
"a summon that `joins` stays until it is defeated. Remove `turns` or `joins`":
  "тот, у кого есть `joins`, остаётся, пока его не победят. Уберите `turns` или `joins`"
"this does nothing. Give it `on_enter`, `each_turn` or `on_end`":
  "это ничего не делает. Добавьте `on_enter`, `each_turn` или `on_end`"
"without `on_enter` or `each_turn`": "без `on_enter` или `each_turn`"
"on a creature that `arrives` after the first Phase": "у того, кто прибывает (`arrives`) после первой Фазы"
"without `charges`": "без `charges`"
"an aura's reaction needs a `when`, as in `when: hit`": "реакции Ауры нужно `when`, например `when: hit`"
"only defence, resistance and immunity are shared, and this aura gives none":
  "общими бывают только защита, сопротивление и иммунитет, а эта Аура их не даёт"
"'{}' is a policy's verb. Give the ability another name": "«{0}» — команда тактики. Дайте способности другое имя"
"a wild monster's action needs a `roll`, as in `roll: 15-20`":
  "действию дикого монстра нужен `roll`, например `roll: 15-20`"
"face {} already belongs to '{}'": "грань {0:n} уже занята действием «{1}»"
"with `summonable: false`": "при `summonable: false`"
"'{}' is listed twice": "«{0}» встречается дважды"
"the list is empty. Name Mysteries, or write spread, focus or most_used":
  "список пуст. Назовите Таинства или напишите spread, focus или most_used"
"a line needs either `do` or `role`, and not both": "в строке нужно либо `do`, либо `role`, но не оба сразу"
"without `role`": "без `role`"
"except with `do: unarmed`": "нигде, кроме `do: unarmed`"
"except with `do: retreat`": "нигде, кроме `do: retreat`"
"except with equip, unequip, give or take; to use an item, name it in `do`":
  "нигде, кроме equip, unequip, give и take; чтобы использовать предмет, назовите его в `do`"
"`{}` needs an `item`": "для `{0}` нужен `item`"
"except with an ability that copies a technique": "нигде, кроме способности, которая копирует приём"
"except with `do` and an ability that has options": "нигде, кроме `do` со способностью, у которой есть варианты"
"with `do: {}`": "при `do: {0}`"
"with `do: approach`": "при `do: approach`"
"beside `prefer`, which determines the target order instead": "рядом с `prefer`: порядок целей тогда задаёт он"
"a param's name must be one word that is not the name of a built-in variable":
  "имя параметра — одно слово, не совпадающее с именем величины боя"
"Give it a value under `params`": "Задайте ему значение в `params`"
"unknown word '{}'.{}": "неизвестное слово «{0}».{1:text}"
"this does nothing. Give it `loot`, `wound` or `rest`": "это ничего не делает. Добавьте `loot`, `wound` или `rest`"
"this does nothing. Give it `hp` or `sp`, as a list from level 1":
  "это ничего не делает. Добавьте `hp` или `sp` списком, начиная с уровня 1"
"ends at level {}, and the other list at {}. Extend it":
  "кончается на уровне {0}, а другой список — на {1}. Дополните его"
"decreases from one level to the next. Give the total at each level, not the gain":
  "убывает от уровня к уровню. Укажите итог на каждом уровне, а не прибавку"

# content/building/field_errors.py
"unknown key. Write `key: value`, with a colon and then a space":
  "неизвестный ключ. Пишите `ключ: значение`, с двоеточием и пробелом после него"
"unknown key.{} If a comma inside {{}} has split a text, put that text in quotes":
  "неизвестный ключ.{0:text} Если запятая внутри {{}} разорвала текст, возьмите его в кавычки"
"unknown key.{}": "неизвестный ключ.{0:text}"
"this required field is missing": "это поле обязательно, но не указано"
"expected {}, not {}.{}": "ожидается {0:list}, а не {1:term}.{2:text}"
"must be at least {}, not {}": "должно быть не меньше {0:n}, а не {1}"
"must be at most {}, not {}": "должно быть не больше {0:n}, а не {1}"
"longer than the limit of {}": "длиннее предела в {0:n}"
"the list is empty": "список пуст"
"expected {}, not {}": "ожидается {0:term}, а не {1:term}"
"expected an effect, as in {{damage: 2}}, not {}": "нужен эффект, например {{damage: 2}}, а не {0:term}"
"{} are separate effects. Give each its own {{}} in the list":
  "{0:list} — разные эффекты. Запишите каждый в списке в своих {{}}"
"an effect needs one of the keys {}.{}": "эффекту нужен один из ключей {0:list}.{1:text}"

# content/building/in_play.py
"{} are in play; the limit is {}": "в игре их {0:n}, а предел — {1:n}"

# content/building/loadouts.py
"more Mysteries than `rules.mysteries_max`, which is {}": "Таинств больше, чем разрешает `rules.mysteries_max`: {0}"
"{} uses are above `rules.mystery_cap`, {}": "использований — {0:n}, а `rules.mystery_cap` разрешает {1}"
"the slot '{}' holds {}, but has {}. Move one to `{}`":
  "слот «{0}» вмещает {1}, а в нём {2}. Переложите что-нибудь в `{3}`"
"the {} '{}' has the name of a policy's verb. Rename it":
  "имя {0:of} «{1}» совпадает с командой тактики. Выберите другое"
"'{}' names both its {} and its {}. Rename one":
  "у этого существа «{0}» — и {1:term}, и {2:term}. Переименуйте что-то одно"

# content/building/maps.py
"Write `map: |` and the rows below it, or put one row in quotes":
  "Напишите `map: |` и ряды под ним или возьмите единственный ряд в кавычки"
"expected rows of text; a row that starts with # needs quotes. {}":
  "нужны ряды текста; ряд, который начинается с #, берётся в кавычки. {0:text}"
"the map is empty; YAML reads a # after a space as a comment. {}":
  "карта пуста: # после пробела YAML считает комментарием. {0:text}"
"{} is the mark of both '{}' and '{}'. Change one": "{0:term} — знак и для «{1}», и для «{2}». Измените один из них"
"the map is larger than the limit of {}×{} cells": "карта больше предела в {0}×{1} клеток"
"Any other must be the `mark` of a terrain": "Любой другой знак должен быть задан как `mark` местности"
"row {} (from 0) has {}; a map may contain only . # H and M.{}":
  "в ряду {0:n} (считая с 0) стоит {1:term}, а на карте бывают только . # H и M.{2:text}"
"row {} (from 0) has {} cells, but the first has {}":
  "в ряду {0:n} (считая с 0) {1:n} {1:клетка|клетки|клеток}, а в первом — {2:n}"
"YAML reads a bare ~ as nothing. Write `mark: \"~\"`":
  "Знак ~ без кавычек YAML считает пустым значением. Пишите `mark: \"~\"`"

# content/building/names.py
"a name is one line of 1 to {} characters, and is not '*'": "имя — одна строка длиной от 1 до {0:n} знаков, и не «*»"
"That name is defined under `{}`": "Это имя определено в разделе `{0}`"
"Define it under `{}`, or add its pack to `use`":
  "Добавьте определение в раздел `{0}` или подключите нужный набор в `use`"
"there is no {} {}.{}": "нет {0:of} {1:term}.{2:text}"
"'{}' is defined under both `{}` and `{}`. Rename one":
  "«{0}» определено и в `{1}`, и в `{2}`. Переименуйте что-то одно"
"'{}' is an alias of both {}. Use the canonical name":
  "«{0}» — другое имя сразу для {1:list}. Напишите, что именно имеется в виду"
"'{}' is a reserved word. Give the element another name":
  "«{0}» — одно из слов самой игры. Дайте стихии другое имя"
"'{}' is already an alias of '{}' ({}). Rename one":
  "«{0}» — уже другое имя для «{1}» ({2:text}). Переименуйте что-то одно"

# content/building/option_checks.py
"an ability has `once` or a `cooldown`, and not both":
  "у способности бывает либо `once`, либо `cooldown`, но не оба сразу"
"an ability has `use` or `choose`, and not both": "у способности бывает либо `use`, либо `choose`, но не оба сразу"
"no options are defined. Write `choose: {{name: {{damage: 2}}, …}}`":
  "выбирать не из чего. Напишите `choose: {{имя: {{damage: 2}}, …}}`"
"more than the limit of {} options": "вариантов больше предела в {0:n}"
"a technique is listed twice": "один из приёмов указан дважды"
"a basic attack has no options. Use `one_of`, or make this a technique or a Trick":
  "у базовой атаки не бывает вариантов. Используйте `one_of` или сделайте это приёмом или Трюком"
"`copy` must be the ability's only effect. Make it one of the options":
  "`copy` должен быть единственным эффектом способности. Сделайте его одним из вариантов"
"this field is not allowed on an option. Set it on the ability itself":
  "у варианта этого быть не может. Задайте это самой способности"
"the ability already sets this field for every option. Keep one of the two":
  "способность и так даёт это каждому варианту. Оставьте что-то одно"
"`copy` must be the only effect, but the ability adds its own to every option":
  "`copy` должен быть единственным эффектом, но способность добавляет к каждому варианту свои"
"list two outcomes or more. `[]` is one in which nothing happens":
  "укажите хотя бы два исхода. `[]` — исход, при котором ничего не происходит"
"more than the limit of {} outcomes": "исходов больше предела в {0:n}"
"there are {} outcomes, so the same number of weights is required": "исходов здесь {0:n}, и весов нужно столько же"
"the weights sum to more than the limit of {} sides of a die":
  "в сумме они больше предела в {0:n} {0:грань|грани|граней} кубика"
"an outcome cannot contain another `one_of`. List them all here, with `weights`":
  "внутри исхода не может быть ещё одного `one_of`. Перечислите все исходы здесь, с `weights`"
"this bonus is empty. Add a field such as `damage`, `defence` or `immune`":
  "это ничего не даёт. Добавьте `damage`, `defence`, `immune` или что-то подобное"
"unless the `if` reads only the bearer's wears(…), has(…) and tagged(…)":
  "если только `if` не ограничивается wears(…), has(…) и tagged(…) носителя"
"cannot depend on a condition, {}": "не может зависеть от условия, {0:text}"
"applies when its bearer acts, so the other creature is `target`, not `attacker`":
  "учитывается, когда носитель действует, поэтому другое существо — `target`, а не `attacker`"
"applies when its bearer is hit, so the other creature is `attacker`, not `target`":
  "учитывается, когда носителя бьют, поэтому другое существо — `attacker`, а не `target`"
"`giver` is available only in an aura's `reactions` and `bonuses`. In `each_turn` write `self`":
  "`giver` доступно только в `reactions` и `bonuses` Ауры. В `each_turn` пишите `self`"
"only an aura's reaction can be aimed at its giver": "на наложившего может быть направлена только реакция Ауры"
"the giver is reached at any range. Write `only: distance <= 2` for a limit":
  "наложивший досягаем на любом расстоянии. Чтобы ограничить его, напишите `only: distance <= 2`"
"a basic attack has no options. Use `one_of`, or make this one of the `actions`":
  "у базовой атаки не бывает вариантов. Используйте `one_of` или перенесите это в `actions`"
"nothing happens in any outcome": "ни в одном исходе ничего не происходит"
"only an ability can `copy` a technique": "копировать приём (`copy`) может только способность"

# content/building/starting_cells.py
"at {} it would stand on '{}'": "в клетке {0} существо встало бы на «{1}»"
"{} columns and {} rows, counted from 0": "столбцов {0:n}, рядов {1:n}, счёт идёт с 0"
"at {} it would be in a wall or off the map, which has {}":
  "в клетке {0} существо оказалось бы в стене или за краем карты: на ней {1:text}"
"the map has no {} cell. Mark one, or give `at`": "на карте нет клетки {0}. Отметьте её или задайте `at`"
"the map has room for only {} of {}. Enlarge the map, or lower `count`":
  "на карте хватает места только для {0:n} из {1:n}. Увеличьте карту или уменьшите `count`"
"in '{}', {}": "в стычке «{0}» {1:text}"

# content/catalogue.py
"There are: {}": "Есть такие: {0}"
"there is no kind of definition {}.{}": "нет такого вида определений: {0:term}.{1:text}"
"nothing is defined as {}.{}": "нет определения с именем {0:term}.{1:text}"

# content/exporting.py
"{}: a pack is exported as .xlsx or .csv. Use one of these file extensions":
  "{0}: набор выгружается в .xlsx или .csv. Дайте файлу одно из этих расширений"

# content/layering.py
"{} is a directory. Specify a file in it": "{0:term} — папка. Укажите файл в ней"
"`monstroboy list` shows what is bundled": "Встроенные имена покажет `monstroboy list`"
"there is no file or bundled name '{}'.{}": "нет ни файла, ни встроенного имени «{0}».{1:text}"
"expected a path, a bundled name or a mapping, not {}": "нужен путь, встроенное имя или словарь, а не {0}"
"this spreadsheet format is not supported. Save it as .xlsx or CSV":
  "таблицы такого формата не читаются. Сохраните файл как .xlsx или CSV"
"`columns`, `ignore`, `sheets` and `hidden` are for a workbook or a CSV file":
  "`columns`, `ignore`, `sheets` и `hidden` бывают только у книги Excel или CSV-файла"
"the file is empty": "файл пуст"
"the file contains {}": "в файле {0:term}"
"{}; expected keys such as `party:`, `foes:` or `monsters:`":
  "{0:text}, а нужны ключи вроде `party:`, `foes:` или `monsters:`"
"this program reads format {}, not {}. A newer file needs an upgrade":
  "эта программа читает формат {0}, а не {1:term}. Для более нового файла обновите её"
"expected a pack's name or path, not {}": "нужно имя набора или путь к нему, а не {0:term}"
"the files include each other in a cycle: {}. Remove one `use`":
  "файлы подключают друг друга по кругу: {0}. Уберите один `use`"
"exceeds the limit of {} packs, or of {} levels of `use`":
  "превышен предел: наборов — не больше {0:n}, уровней `use` — не больше {1:n}"
"expected a mapping (`name: …` on each line, with no dashes), not {}":
  "нужен словарь (`имя: …` в каждой строке, без дефисов), а не {0:term}"
"expected text, not {}. Put it in quotes": "нужен текст, а не {0:term}. Возьмите его в кавычки"

# content/loading.py
"references definitions from '{}', so a scenario must have both, as in `use: [{}, …]`":
  "ссылается на содержимое «{0}», поэтому сценарию нужны оба набора: `use: [{1}, …]`"
"there are no `foes` or `encounters`. If this is a pack, name it under `use` in a scenario":
  "нет ни `foes`, ни `encounters`. Если это набор, подключите его в `use` сценария"

# content/models/creatures.py
"HP are rolled before the battle, so they may read only level and characteristics":
  "ОЗ бросаются до боя, поэтому могут зависеть только от уровня и характеристик"
"'{}' evaluates to at most {}; HP must be from 1 to {}": "«{0}» даёт не больше {1}, а ОЗ бывают от 1 до {2:n}"

# content/models/dice.py
"roll 1 to {} dice, of 1 to {} sides": "бросать можно от 1 до {0:n} кубиков с числом граней от 1 до {1:n}"
"dice may explode, or be kept and dropped, but not both":
  "кубики либо взрываются, либо оставляются и отбрасываются, но не то и другое сразу"
"a die of one side would always explode": "кубик с одной гранью взрывался бы без конца"
"of {} dice, keep 1 to {} or drop fewer than {}, as in 4d6kh3 or 4d6dl1":
  "из {0:n} {0:кубика|кубиков|кубиков} можно оставить от 1 до {1} или отбросить меньше {2}, например 4d6kh3 или 4d6dl1"

# content/models/expressions.py
"an expression may have at most {} characters": "в выражении может быть не больше {0:n} знаков"
"'{}': slashes separate four values, as in 1/2/body/agility. To divide, write //":
  "«{0}»: косые черты разделяют четыре значения, например 1/2/body/agility. Для деления пишите //"
"3, d4+1 or 3+level": "3, d4+1 или 3+level"
"To compare, write ==": "Для сравнения пишите =="
"Dice may be written 2d6, d%, d6!, 2d6kh1, 2d6kl1, 4d6dl1 or 4d6dh1":
  "Кубики записываются как 2d6, d%, d6!, 2d6kh1, 2d6kl1, 4d6dl1 или 4d6dh1"
"cannot parse '{}'; expected something like {}.{}":
  "не удаётся прочитать «{0}»; нужно что-то вроде {1:text}.{2:text}"
"'{}': {}": "«{0}»: {1:text}"
"nested more than {} deep": "вложенность глубже {0:n}"
"only numbers, variables, + - * // %, comparisons, and, or, not, min and max are allowed":
  "допустимы только числа, величины, + - * // %, сравнения, and, or, not, min и max"
"a number may be at most {}": "число может быть не больше {0:n}"
"an amount must be a whole number": "числа здесь должны быть целыми"
"{} needs a name in quotes, as in {}.{}('…')": "для {0} нужно имя в кавычках, например {1}.{2}('…')"
"{} has no variable '{}'.{}": "у {0} нет величины «{1}».{2:text}"
"{} needs a name in quotes, as in {}('…')": "для {0} нужно имя в кавычках, например {1}('…')"
"{} has the wrong number of arguments": "у {0} неверное число аргументов"
"unknown function '{}'.{}": "неизвестная функция «{0}».{1:text}"
"dice are rolled only in an effect's amount": "кубики можно бросать только в величине эффекта"
"this is evaluated before the battle, so it may read only level and characteristics":
  "это вычисляется до боя, поэтому может зависеть только от уровня и характеристик"
"'{}' is available only inside an effect": "«{0}» доступно только внутри эффекта"
"'{}' is available only on a policy line": "«{0}» доступно только в строке тактики"
"'{}' is available only in the `if` of one of `bonuses`": "«{0}» доступно только в `if` одного из `bonuses`"
"creatures are counted around self or target, and not around the giver":
  "существа считаются вокруг self или target, но не вокруг наложившего"

# content/models/fields.py
"looks like a date that a spreadsheet made of a range. Write dice, as in d6 for 1-6":
  "похоже на дату, которую табличный редактор сделал из диапазона. Напишите кубики, например d6 вместо 1-6"
"expected a number or an expression, not {}": "нужно число или выражение, а не {0:term}"
"the minimum range must come first: write {}-{}": "меньшая дальность идёт первой: напишите {0}-{1}"
"a range cannot be below 0": "дальность не может быть меньше 0"

# content/models/ranges.py
"{}-{} is a range, which here would be a subtraction. {}": "{0}-{1} — диапазон, но здесь он был бы вычитанием. {2:text}"
"Compare with both bounds, as in {} <= distance <= {}":
  "Сравните с обеими границами, например {0} <= distance <= {1}"
"Write {}": "Напишите {0}"
"To try each value in turn, use --vary PATH={}..{}":
  "Чтобы перебрать значения по очереди, используйте --vary ПУТЬ={0}..{1}"
"To roll it, write {}. {}": "Чтобы бросать это значение, напишите {0}. {1:text}"
"Give one number. {}": "Укажите одно число. {0:text}"

# content/models/targets.py
"as in 0.7..0.9 or 70..90%": "например 0.7..0.9 или 70..90%"
"expected the minimum and the maximum win rate, {}, not {}":
  "нужны наименьшая и наибольшая доли побед, {0:text}, а не {1:term}"
"a win rate is at most 1, or 100%. Write the band {}":
  "доля побед не бывает больше 1, или 100%. Запишите диапазон иначе, {0:text}"
"the lower bound must come first, {}": "нижняя граница идёт первой, {0:text}"
"no number of battles can show that a win rate is exactly that. Give a band, {}":
  "никакое число боёв не покажет, что доля побед в точности такова. Задайте диапазон, {0:text}"

# content/models/terrain.py
'a mark is one character other than . # H and M, as in `mark: "~"`':
  'знак — один символ, кроме . # H и M, например `mark: "~"`'

# content/project.py
"{}: this is a file. Specify a new directory": "{0}: это файл. Укажите новую папку"
"{}: already has {}. Specify a new directory; nothing was changed":
  "{0}: здесь уже есть {1}. Укажите новую папку; ничего не изменено"

# content/scenario.py
"this override has no effect: no creature here uses it, or each sets its own value":
  "это не затрагивает ничего в игре: ни одно существо здесь этим не пользуется, или у каждого своё значение"
"'{}' has no encounter {}.{}": "в «{0}» нет стычки {1:term}.{2:text}"
"'{}' is a campaign with its own days. Set campaign.repeat instead":
  "«{0}» — кампания со своими днями. Вместо этого задайте campaign.repeat"

# content/settings/arithmetic.py
"there is no current value to modify. Set one with a plain =":
  "здесь нет исходного значения. Задайте его простым ="
"there is no /=. Multiply instead, as in *=0.5": "записи /= нет. Умножайте, например *=0.5"
"only a number or an amount can be changed arithmetically, and this is {}":
  "так можно изменить только число или формулу, а здесь {0:term}"
"a percentage is written as a factor: *=1.2 for 20% more, *=0.8 for 20% less":
  "доля записывается множителем: *=1.2 — на 20% больше, *=0.8 — на 20% меньше"
"this is a whole number, so {} cannot be added or subtracted":
  "это целое число, поэтому {0:term} нельзя ни прибавить, ни отнять"
"an amount cannot be multiplied by less than 0": "бросок или формулу нельзя умножить на отрицательное число"

# content/settings/paths.py
"the path has an empty key": "в пути есть пустой ключ"
"'*' matches nothing in play under '{}'": "внутри «{0}» под «*» не подходит ничто из того, что есть в игре"
"'*' stands for the entries of a list or a mapping, not for fields":
  "«*» заменяет записи списка или словаря, но не поля"
"a campaign's foes are in its encounters: write encounters.*.foes.{}.…":
  "противники кампании находятся в её стычках: напишите encounters.*.foes.{0}.…"
"{} has no {}": "у {0:of} нет {1:term}"

# content/settings/syntax.py
"no value follows the '='. To remove a value, write null":
  "после «=» нет значения. Чтобы убрать значение, напишите null"
"a value is missing. Write values as in 1,2,3 or 4..12": "пропущено значение. Пишите значения так: 1,2,3 или 4..12"
"{} is not a path. Join keys with dots, as in foes.goblin.hp":
  "{0:term} — не путь. Соединяйте ключи точками, например foes.goblin.hp"
"more values than the limit of {}": "значений больше предела в {0:n}"
"'{}' contains no values. Write the lower bound first, and a step above 0":
  "в «{0}» нет ни одного значения. Нижняя граница идёт первой, а шаг должен быть больше 0"
"steps of {} from {} do not reach {}. Give a step, as in 0..1:0.25":
  "шагами по {0} от {1} не попасть в {2}. Задайте шаг, например 0..1:0.25"

# packing/abilities.py
"copies a technique, so it cannot be a reaction": "копирует приём, поэтому не может быть реакцией"
"is named by `use` or `compel`, so it cannot be a reaction, have options or an `otherwise`, copy or compel":
  "назван в `use` или `compel`, поэтому не может быть реакцией, иметь варианты или `otherwise`, копировать или принуждать"
"'{}' {}": "«{0}» {1:text}"
"copies a known technique: only a hero can, at that technique's cost":
  "копирует известный приём: это может только герой, и по цене того приёма"

# packing/bonuses.py
"has an immunity to auras or pushes whose `if` reads more than wears, has and tagged":
  "имеет иммунитет к Аурам или толчкам, у которого `if` проверяет не только wears, has и tagged"

# packing/code.py
"'{}' of '{}'": "«{0}» у «{1}»"
"divides by zero or is too large": "делит на ноль или слишком велико"
"cannot read a level here: write a number": "здесь не может зависеть от уровня: напишите число"
"has '{}', which {}": "содержит выражение «{0}», которое {1:text}"

# packing/draft.py
"{}: more than {} {} are in play; use fewer": "{0:text}: в игре больше {1:n} {2:of}; сократите их число"

# packing/effects.py
"cannot copy a technique there: `copy` must be an action's only effect":
  "не может копировать приём в этом месте: `copy` должен быть единственным эффектом действия"
"is a form with two different bonuses; base a second monster on it":
  "— облик с двумя разными бонусами; сделайте на его основе второго монстра"
"is both an aura and a form; rename one of them": "— и Аура, и облик; переименуйте что-то одно"

# packing/game.py
"it needs {} entries of the engine's '{}', whose capacity is {}":
  "ему нужно записей в таблице движка «{1}»: {0:n}, а она вмещает {2:n}"
"{}: the scenario is too large: {}. Split it": "{0:text}: сценарий слишком велик: {1:text}. Разделите его"

# packing/learners.py
"{} kinds of creature, with these auras and items, are too many to train for":
  "видов существ здесь {0:n}, и с такими Аурами и предметами это слишком много для обучения"
"{}: {}. Split the scenario, or play it by a script":
  "{0:text}: {1:text}. Разделите сценарий или сыграйте его по готовой тактике"

# packing/lines.py
"'{}' at {}": "«{0}» в {1:text}"

# packing/sheets.py
"is a part of '{}', so it cannot have `parts` of its own": "— часть «{0}», поэтому своих `parts` иметь не может"
"is a monster: only one built like a hero can be trained": "— монстр: обучать можно только того, кто устроен как герой"
"is a monster: only one built like a hero can look ahead":
  "— монстр: просчитывать ходы может только тот, кто устроен как герой"
