"Add the chance of winning, its turning points and the mistakes": "Добавить шанс на победу, переломы боя и ошибки"
"What happened in one battle?": "Что произошло в одном бою?"
"With --html, the viewer's file": "Вместе с --html — файл для просмотра боя"
"From 0; or typical-win, typical-loss, worst-loss or closest among -n":
  "Номер с 0; либо typical-win, typical-loss, worst-loss или closest среди -n боёв"
"Battle K of this campaign, from 0": "Бой K из кампании с этим номером, считая с 0"
"Your own dice, in the order rolled": "Ваши кубики в порядке бросков"
"Write the viewer (NAME-replay.html), not the log": "Записать страницу просмотра (ИМЯ-replay.html) вместо журнала"
"Also save it: .html {}": "Также сохранить в файл: .html {0}"
"Unexpected '{}'. Pick a battle with --battle, and name one file with -o":
  "Лишний аргумент «{0}». Бой выбирается через --battle, а файл указывается один раз, через -o"
"`training` is the budget of a review's reference policy. Enable the review too":
  "`training` — это бюджет судьи для разбора. Запросите и сам разбор"
"A review simulates many continuations of the battle, so it takes neither dice nor functions":
  "Разбор много раз доигрывает бой, поэтому не принимает ни ваши броски, ни функции"
"With Python functions, give the battle's index from `run`, not {}":
  "С функциями Python укажите номер боя из `run`, а не {0}"
"A trained party is its own reference policy. Set its policy's `training` instead":
  "Обученный отряд сам себе судья. Задайте `training` в его тактике"
"The campaign": "Номер кампании"
"Fixed dice determine one battle, so there is no {} to pick. Give only one":
  "Ваши кубики задают один бой, так что {0} выбирать не из чего. Укажите что-то одно"
"The battle": "Номер боя"
"Give the dice as a list of faces, such as [4, 2, 17], not {}":
  "Задайте кубики списком выпавших граней, например [4, 2, 17], а не {0}"
"Die {}": "Кубик {0:n}"
"the first {} {}. Search more of them, or pick another kind":
  "первых {0:n} {1:of}. Просмотрите больше или выберите бой другого вида"
"campaign {}. Omit the campaign index to search many":
  "боёв кампании {0:n}. Не указывайте кампанию, чтобы просмотреть много кампаний"
"There is no {} in {}": "Нет {0:of} среди {1:text}"
"your dice ran out first": "ваши кубики кончились раньше"
"it has only {}, counted from 0": "их в ней всего {0:n}, и счёт идёт с 0"
"Campaign {} has no battle {}: {}": "В кампании {0} нет боя {1}: {2:text}"
"A replay has no plot. Show it in a notebook, or save it as .html to watch it":
  "У повтора боя нет графика. Покажите его в блокноте или сохраните как .html, чтобы посмотреть"
