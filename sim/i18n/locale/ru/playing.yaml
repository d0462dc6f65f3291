"{} must be a whole number from {} to {}, not {}": "{0:text}: нужно целое число от {1:n} до {2:n}, а не {3}"
"The seed": "Зерно"
"{} must be a number, not {}": "{0:text}: нужно число, а не {1}"
"The target error": "Заданная точность"
"The target error must be above 0 and below 0.5, not {}. 0.01 is ±1 point":
  "Заданная точность должна быть больше 0 и меньше 0.5, а не {0}. 0.01 — это ±1 пункт"
"Choose from: {}": "Выберите из: {0}"
"Unknown {} '{}'.{}": "Нет {0:of} «{1}».{2:text}"
"{}: unknown output format. End the file name in {}": "{0}: непонятно, что записать. Имя должно кончаться на {1}"
"{}: give a list of values, such as [{}]": "{0}: укажите список значений, например [{1}]"
"{}: there are no values to try. Give at least one": "{0}: нет ни одного значения. Укажите хотя бы одно"
"{}: more than {} values. Use a larger step": "{0}: значений больше {1:n}. Возьмите шаг крупнее"
"{}: {} is given twice. Remove one": "{0}: значение {1} указано дважды. Уберите повтор"
"Specify what to vary, as paths with their values: {{'foes.goblin.hp': range(3, 13)}}":
  "Укажите, что перебирать, — пути и их значения: {{'foes.goblin.hp': range(3, 13)}}"
"{} takes paths with their values, such as {{'foes.goblin.hp': 9}}":
  "{0} принимает пути с их значениями, например {{'foes.goblin.hp': 9}}"
"{}: {} is not a number, a text, a list or a mapping": "{0}: {1} — не число, не текст, не список и не словарь"

"Did you mean '{}'?": "Может быть, «{0}»?"

"{}: cannot write it: {}": "{0}: не удаётся записать: {1:text}"
"this file": "этот файл"
"this is {}, which": "это {0}, а он"
"{}: {} was read as input, so it is not overwritten. Choose another name":
  "{0}: {1:text} прочитан как входной, поэтому перезаписан не будет. Выберите другое имя"
"permission denied. If it is open in Excel or another program, close it there":
  "нет доступа. Если файл открыт в Excel или другой программе, закройте его там"
"this is a directory. Specify a file": "это папка. Укажите файл"
"a component of its path is a file, not a directory. Choose another location":
  "часть пути — файл, а не папка. Выберите другое место"
"Free some disk space or choose another location": "Освободите место или выберите другое"
"Choose another name or location": "Выберите другое имя или место"

"There is no {} {}.{}": "Нет {0:of} {1:term}.{2:text}"
"the battle is over": "бой окончен"
"it is not one of legal_actions() now": "сейчас его нет среди legal_actions()"
"Cannot apply {}: {}": "Нельзя применить {0}: {1:text}"

"A cluster needs dask. Install it: pip install 'dask[distributed]'":
  "Для кластера нужен dask. Установите его: pip install 'dask[distributed]'"
"The cluster's address is empty. Give the scheduler's, such as tcp://HOST:8786":
  "Адрес кластера пуст. Укажите адрес планировщика, например tcp://ХОСТ:8786"
"No dask scheduler responds at '{}': {}": "По адресу «{0}» не отвечает планировщик dask: {1:text}"
"'{}' has no workers. Start some: dask worker {}": "У «{0}» нет рабочих процессов. Запустите их: dask worker {1}"

"a free action": "свободное действие"
"line {} of the policy '{}'": "строка {0:n} тактики «{1}»"
"the d20 band": "диапазон к20"
"{} ({}) at {}": "{0:text} ({1}) в {2:text}"
"{} rolls a d{} for {}": "{0:term} бросает к{1:n} на {2:term}"
"dice: no values remain when {}": "кубики кончились там, где {0:text}"
"dice: number {} is {}, but at that point {}": "кубик номер {0:n} — это {1}, но в этом месте {2:text}"
"{} divides by zero, for {}. Test the divisor first":
  "{0:text} делит на ноль, когда действует {1:term}. Сначала проверяйте делитель"
"A value": "Одна из величин"
"{} exceeded {} for {}. Cap it with min(…), or limit its `stacks`":
  "{0:text} превышает {1:n}, когда действует {2:term}. Ограничьте это через min(…) или задайте предел `stacks`"
"The turn of {} never ends: after {} actions, {} still fires. Give the ability a cost or `once`, or the line an `if`":
  "Ход {0:term} не кончается: после {1:n} действий всё ещё срабатывает {2:text}. Задайте способности цену или `once` либо добавьте строке `if`"
"Reactions or strikes trigger one another endlessly, around '{}' of {}. Give one of them a cost or `once`":
  "Реакции или удары без конца вызывают друг друга, в их числе «{0}» у {1:term}. Задайте чему-то из них цену или `once`"
"A summon of {} would make more than {} creatures in one battle. Give the summons `turns`, or the summoning a cost":
  "После призыва у {0:term} в бою стало бы больше {1:n} существ. Задайте призванным `turns` или назначьте призыву цену"
"The '{}' that {} lays would make more than {} patches of terrain at once. Give it fewer `phases`, or none":
  "С местностью «{0}», которую создаёт {1:term}, на поле стало бы больше {2:n} участков сразу. Уменьшите её `phases` или уберите их"
"{} has more than {} legal actions, too many to list":
  "У {0:term} больше {1:n} допустимых действий — слишком много для списка"
"One action of {} makes more than {} events, too many to log":
  "Одно действие {0:term} порождает больше {1:n} событий — слишком много для журнала"

"One campaign has over {} decisions. Review one `encounter` of it":
  "В одной кампании больше {0:n} решений. Разберите одну её стычку, указав `encounter`"

"Set NUMBA_CACHE_DIR to a writable directory": "Укажите в NUMBA_CACHE_DIR папку, доступную для записи"
"The compiled engine is not cached, so the next run compiles again: {} {}":
  "Скомпилированный движок не сохранён, и при следующем запуске он будет компилироваться снова: {0:text} {1:text}"
"NUMBA_DISABLE_JIT is set, but the battle engine runs only when compiled. Unset it":
  "Задана переменная NUMBA_DISABLE_JIT, но движок боя работает только скомпилированным. Уберите её"

"The worker {}": "Рабочий процесс {0}"
"The scheduler {}": "Планировщик {0}"
"Install the same version on every machine, and restart dask there":
  "Установите на всех машинах одну и ту же версию и перезапустите на них dask"
"{} cannot import monstroboy-sim, or has another version: {}. {}":
  "{0:text} не может импортировать monstroboy-sim или использует другую версию: {1}. {2:text}"
"{} has another version of monstroboy-sim. {}":
  "{0:text} использует другую версию monstroboy-sim. {1:text}"

"The policy of '{}' applied an action. Return it, or apply it to battle.copy()":
  "Тактика «{0}» сама применила действие. Верните его или применяйте к battle.copy()"
"The policy of '{}' returned {}. Return one legal action, or None":
  "Тактика «{0}» вернула {1}. Верните одно допустимое действие или None"

"dice: at most {} may be given": "кубиков можно задать не больше {0:n}"
"dice: number {} is {}, which no die shows": "кубик номер {0:n} — это {1}, а такого не выпадает ни на одном кубике"

"battle: {} is not a valid battle index; indices start at 0": "{0} — не номер боя; они считаются с 0"

"Set MONSTROBOY_CACHE to another directory": "Укажите другую папку в MONSTROBOY_CACHE"
"The training is not cached, so the next run trains again: {} {}":
  "Обучение не сохранено, и при следующем запуске оно повторится: {0:text} {1:text}"

"The target": "Цель"

"{}: a saved result is a .parquet or .json file, or the directory of a sweep":
  "{0}: сохранённый результат — это файл .parquet или .json либо папка перебора"

"With {}": "При {0}"

"The grid has {} cells; the limit is {}. Vary fewer values":
  "Получается ячеек: {0:n}, а можно не больше {1:n}. Перебирайте меньше"

"monsters: {} lacks a name. Write a group as in '3 goblin + serpent'":
  "monsters: в {0:term} не хватает имени. Группа записывается так: '3 goblin + serpent'"
"monsters: the number of {}": "monsters: число {0}"

"A quick study does no training, so it takes no training budget. Omit one of them":
  "Быстрое исследование никого не обучает, и бюджет обучения ему не нужен. Уберите что-то одно"
"The training budget": "Бюджет обучения"
"The training budget must be above 0, not {}": "Бюджет обучения должен быть больше 0, а не {0}"

"The training budget must be from 0 to {}, not {}": "Бюджет обучения должен быть от 0 до {0:n}, а не {1}"
"`{}` tries too many variants to train heroes for each, so it searches with scripts and trains only for those that it finds. Choose a policy that needs no training. {}":
  "`{0}` пробует слишком много вариантов, чтобы обучать героев для каждого, поэтому ищет по готовым тактикам и обучает только для найденных. Выберите тактику, которой не нужно обучение. {1:text}"

"Unknown option '{}'.{}": "Неизвестный параметр «{0}».{1:text}"
"A scenario is a path, a bundled name or a mapping, not {}": "Сценарий — это путь, встроенное имя или словарь, а не {0}"
"`policy` is a name. For a function, `run` takes policies={{'hero': function}}":
  "`policy` — это имя. Функция передаётся в `run` как policies={{'hero': function}}"
"The number of {}": "Число {0:of}"

"Varying {} changes nothing that is played: another override or axis shadows it, each creature has a value of its own, or nothing here uses it. Vary another path, or remove what shadows it":
  "Перебор {0} ничего не меняет в игре: его перекрывает другая настройка или ось, у каждого существа своё значение, или этим здесь никто не пользуется. Перебирайте другой путь или уберите то, что его перекрывает"

"`policies` takes {{'hero': function}}. For a policy by name, use `policy`":
  "`policies` принимает {{'hero': function}}. Тактика по имени задаётся через `policy`"

"expected a string or a message template": "нужна строка или шаблон сообщения"
"Save it again": "Сохраните его заново"
"{}: there is no such file": "{0}: такого файла нет"
"{}: it is damaged, or from a newer version ({}). {}":
  "{0}: файл повреждён или записан более новой версией ({1:text}). {2:text}"
"{}: this is not a saved study, or it is damaged. {}":
  "{0}: это не сохранённое исследование, или оно повреждено. {1:text}"
"{} has format {}, and this program supports {}. Update monstroboy-sim":
  "У {0} формат {1}, а эта программа знает {2}. Обновите monstroboy-sim"

"{}: '{}' has {} rows, too many for Excel. Use .parquet":
  "{0}: строк в «{1}» — {2:n}, для Excel это слишком много. Используйте .parquet"

"A target for '{}' must be a proportion from 0 to 1, not {}. Write 85% as 0.85":
  "Цель для «{0}» — доля от 0 до 1, а не {1}. 85% пишется как 0.85"

"There is no language '{}'. Choose {}": "Языка «{0}» нет. Выберите {1:list}"

"Choose from: {}, {}": "Выберите из: {0}, {1}"
"There is no kind '{}' to list.{}": "Нет вида определений «{0}».{1:text}"
"Only the bundled scenarios can be listed, so name no pack":
  "Перечислить можно только встроенные сценарии, так что набор указывать не нужно"

"This result has no rows, so there is nothing to plot": "В этом результате нет строк, так что рисовать нечего"

"Compiling the battle engine. This happens once, and takes about a minute":
  "Компилируется движок боя. Это нужно один раз и занимает около минуты"
