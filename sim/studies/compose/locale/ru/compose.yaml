"Which line-ups of monsters does the party beat this often?":
  "Какие составы монстров отряд побеждает с заданной частотой?"
"The target win rate (the middle of the fight's target, or 0.8)":
  "Как часто должен побеждать отряд (середина цели боя или 0.8)"
"Only the monsters of this pack": "Только монстры из этого набора"
"A monster or a group that every line-up has": "Монстр или группа, которые есть в каждом составе"
"The number of line-ups to find": "Сколько составов найти"
"The maximum number of kinds of monster or group to mix": "Сколько видов монстров или групп можно смешивать"
"The maximum number of monsters in a line-up": "Наибольшее число монстров в составе"
"The tolerance around the target win rate": "Допустимое отклонение от цели"
"Write 80% as 0.8": "80% пишется как 0.8"
"The tolerance": "Допуск"
"0.025 is 2.5 points": "0.025 — это 2,5 пункта"
"The map has no room for any of these monsters": "На карте нет места ни для одного из этих монстров"
"{} must be a proportion above 0 and below 1, not {}. {}":
  "{0:text} — доля больше 0 и меньше 1, а не {1}. {2:text}"
"'{}' is a campaign. Select the fight with --encounter: {}":
  "«{0}» — кампания. Укажите в --encounter, для какой стычки подбирать противников: {1}"
"To bring a line-up to a target for trained heroes, use `tune --policy trained`":
  "Чтобы подогнать состав под цель для обученных героев, используйте `tune --policy trained`"
"Give either the monsters or a bestiary to take them from, not both":
  "Укажите либо монстров, либо бестиарий, из которого их брать, но не то и другое"
"{} exceed the maximum size of a line-up, {}. Raise `most`":
  "{0} — это больше, чем может быть в составе ({1}). Увеличьте `most`"
"{} defines no monsters": "В {0} нет монстров"
"'{}' has no monster '{}'. Add {} to its `use`": "В «{0}» нет монстра «{1}». Добавьте {2} в `use` сценария"
