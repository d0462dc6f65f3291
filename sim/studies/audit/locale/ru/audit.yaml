"Is each fight within its target, and which ones moved?":
  "Укладывается ли каждый бой в свою цель и какие бои сдвинулись?"
"The exit code is 3 when a fight is clearly outside its target. -n limits the battles per fight":
  "Если бой явно вне своей цели, код выхода — 3. -n задаёт наибольшее число боёв на стычку"
"An older scenario, or a saved audit. --set leaves it as it is":
  "Прежний сценарий или сохранённый аудит. --set его не меняет"
"Evaluate each fight in its campaign's state, not with a fresh party":
  "Оценивать каждый бой таким, каким его встречает кампания, а не со свежим отрядом"
"The number of battles": "Число боёв"
"{}: this file contains no baseline scenario. Save the audit with -o FILE.json or -o FILE.parquet, or keep a copy of the scenario":
  "{0}: здесь нет сценария для сравнения. Сохраните аудит через -o ФАЙЛ.json или -o ФАЙЛ.parquet либо держите копию сценария"
"An audit's baseline must be a scenario or an earlier audit, not {}":
  "Аудит сравнивается со сценарием или прежним аудитом, а это {0}"
"This version of monstroboy-sim interprets the saved audit's scenario differently from the version that ran it, or the file was edited. Audit against a copy of the old scenario":
  "Эта версия monstroboy-sim читает сценарий сохранённого аудита не так, как он был сыгран, или файл правили. Сравните с копией старого сценария"
"'{}' is a single battle, so no campaign meets it. Leave out `as_met`":
  "«{0}» — одиночный бой, и ни одна кампания его не встречает. Уберите `as_met`"
"The two have no fight in common: one has {}, and the other {}. Fights are matched by name":
  "Общих боёв нет: в одном есть {0}, а в другом — {1}. Бои сопоставляются по именам"
