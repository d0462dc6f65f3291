"A Monte-Carlo balance simulator for the tabletop RPG Monsterslayer":
  "Симулятор баланса для настольной ролевой игры «Монстробой», по методу Монте-Карло"
"Start with: monstroboy report long-road": "Начните с команды: monstroboy report long-road"
"Print the version": "Показать версию"
"The language": "Язык"
"Error: {}": "Ошибка: {0:text}"

"Validate a scenario or a pack": "Проверить сценарий или набор"
"A scenario or a pack: YAML, xlsx or CSV": "Сценарий или набор: YAML, xlsx или CSV"

"Write a pack as a spreadsheet that loads back the same":
  "Записать набор в таблицу, которая читается обратно без потерь"
"A file, or a bundled name such as starter": "Файл или встроенное имя, например starter"
"The .xlsx or .csv to write": "Файл .xlsx или .csv, который нужно записать"

"List the bundled scenarios, and what a pack defines": "Перечислить встроенные сценарии и содержимое набора"
"scenarios, monsters, heroes, policies and so on": "scenarios, monsters, heroes, policies и так далее"

"Make a small working project to edit": "Создать небольшой рабочий проект для правки"

"The reference policy's training budget, in millions of simulated actions (15)":
  "Бюджет судьи, в миллионах пробных действий (15)"

"Show a definition, with a monster's d20 odds": "Показать определение, а для монстра — и его шансы по к20"
"A definition, its alias, or a bundled scenario": "Определение, его другое имя или встроенный сценарий"

"A file, or a name from `monstroboy list`": "Файл или имя из `monstroboy list`"
"Play until the win rate's margin of error is this small; 0.01 is one point":
  "Играть, пока доля побед не будет известна с такой точностью; 0.01 — один пункт"
"As in foes.goblin.hp=3..12 or =4,6,8. Repeatable": "Например, foes.goblin.hp=3..12 или =4,6,8. Можно повторять"
'Only these monsters or groups, as in "bear,3 goblin+serpent"':
  'Только эти монстры или группы, например "bear,3 goblin+serpent"'
"The budget of each training, in millions of simulated actions; 0 for none":
  "Бюджет каждого обучения, в миллионах пробных действий; 0 — без обучения"
"Use scripted policies only, without training": "Играть только по готовым тактикам и никого не обучать"
"The budget of a training, in millions of simulated actions (15)":
  "Бюджет обучения, в миллионах пробных действий (15)"
"A pack or a scenario (starter)": "Набор или сценарий (starter)"
"Fight a single battle once a day for this many days (30)": "Играть одиночный бой раз в день столько дней (30)"
"Battles, or campaigns, for each estimate": "Число боёв или кампаний на каждый показатель"
"The same seed gives the same dice (1)": "Одно и то же зерно даёт те же броски (1)"
"One policy for the whole party": "Одна тактика для всего отряда"
"Change a value, as in foes.goblin.hp=9. Repeatable": "Изменить значение, например foes.goblin.hp=9. Можно повторять"
"One fight of a campaign: a fresh party, with the Milestones before it":
  "Один бой кампании: свежий отряд со всеми Вехами, пройденными до него"
"Workers (all cores)": "Число потоков (все ядра)"
"Play on a dask cluster, given its scheduler": "Играть на кластере dask с этим планировщиком"
"A progress bar (in a terminal only)": "Индикатор выполнения (только в терминале)"
"{} names {} twice. Remove one": "В {0} дважды указано {1}. Уберите повтор"

"The language of the results": "Язык результатов, ошибок и справки"
"Print JSON instead of text": "Вывести JSON вместо текста"
"Also save it: {}": "Также сохранить в файл: {0}"
"The table that -o saves": "Таблица, которую сохранит -o"
"The plot that -o saves": "График, который сохранит -o"
"{} selects what to save, so add -o FILE{}": "{0} выбирает, что сохранить, поэтому добавьте -o ФАЙЛ{1}"
