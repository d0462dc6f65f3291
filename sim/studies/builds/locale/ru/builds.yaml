"Which weapons, Mysteries and archetypes make a hero strong?": "Какое оружие, какие Таинства и архетипы делают героя сильным?"
"The entry of the party to build": "Для кого из отряда подбирать сборку"
"As in weapon=sword,axe or hp=8,12; a bare weapon, mysteries, archetype, techniques, gear or tricks tries them all. Repeatable (weapon, mysteries and archetype)":
  "Например, weapon=sword,axe или hp=8,12; weapon, mysteries, archetype, techniques, gear или tricks без значений перебирает всё. Можно повторять (weapon, mysteries и archetype)"
"The number of items in a list, as in mysteries=1 (as many as the hero has)":
  "Число элементов списка, например mysteries=1 (столько же, сколько у героя)"
"The number of best and of worst builds to train heroes for": "Для скольких лучших и худших сборок обучать героев"
"Fewer than two of these builds are possible. With {}": "Из этих сборок возможно меньше двух. При {0:text}"
"There are {} builds; the limit is {}. List fewer with --vary":
  "Получается сборок: {0:n}, а можно не больше {1:n}. Сократите списки в --vary"
"Specify what to vary, as in {{'weapon': ['sword', 'axe'], 'mysteries': None}}":
  "Укажите, что перебирать, например {{'weapon': ['sword', 'axe'], 'mysteries': None}}"
"{} is varied twice. Remove one": "{0} перебирается дважды. Уберите повтор"
"{}: there must be two choices or more. To fix a value, use --set":
  "{0}: нужно хотя бы два варианта. Чтобы закрепить значение, есть --set"
"There is nothing to choose from. List the choices with --vary": "Выбирать не из чего. Перечислите варианты в --vary"
"take: {} is not a varied list, as the Mysteries or techniques may be":
  "take: {0} — не перебираемый список, каким могут быть Таинства или приёмы"
"Select the hero with --hero: {}": "Укажите в --hero, чьи сборки оценивать: {0}"
"'{}' is not one hero. Choose from: {}": "«{0}» — не один герой. Выберите из: {1}"
"{} has a count of 0, and so never fights": "У {0} count равен 0, так что в бой он не вступает"
"{}: list its values. Only {} and archetype need no list":
  "{0}: перечислите значения. Список не нужен только для {1} и archetype"
"With {}={}: {}": "При {0}={1}: {2:text}"
"To evaluate a few builds, use `sweep`": "Чтобы оценить несколько сборок, используйте `sweep`"
