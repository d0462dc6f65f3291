kind: {battle: бой, campaign: кампания, pack: набор}
check:
  battle: "{name}: ошибок нет. Бой: {heroes} {heroes:герой|героя|героев} и {foes} {foes:противник|противника|противников} на карте {columns} на {rows}."
  campaign: "{name}: ошибок нет. Кампания: {heroes} {heroes:герой|героя|героев}, {encounters} {encounters:стычка|стычки|стычек}, {days} {days:день|дня|дней}."
  pack: "{name}: ошибок нет. В наборе {definitions} {definitions:определение|определения|определений}."
list:
  bundled: Встроенные сценарии и наборы
  overview: "{pack}: содержимое"
  of_kind: "{pack}: {kind} ({n})"
  next: "Дальше: monstroboy list ВИД, monstroboy show ИМЯ, monstroboy report СЦЕНАРИЙ."
show:
  title: "{name}: {basis} ({place})"
  no_source: источник не указан
  odds: Бросок к20 в каждый ход
  smart: Это умный монстр, он следует тактике, а не к20.
  only_moves: атаки нет, только движется
saved: "Сохранено: {path}"
new: "В папке {folder} созданы {files}. Попробуйте:"
kept: "Прежний файл {path} сохранён как {copy}"
csv:
  dates: "Excel примет {text} в этом CSV-файле за дату."
  columns: Русский Excel откроет этот CSV-файл одним столбцом.
  instead: "Для Excel сохраните результат как {path}"
