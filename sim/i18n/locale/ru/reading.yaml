# content/reading/located.py
"the data has over {} values, or nests over {} deep": "в данных больше {0:n} значений или вложенность глубже {1:n}"

# content/reading/problems.py
"The first {} problems": "Первые {0:n} {0:проблема|проблемы|проблем}"
"{} problems": "{0:n} {0:проблема|проблемы|проблем}"

# content/reading/scalars.py
"looks like a date that a spreadsheet made. Format the cell as Text and type it again, as in 1-5":
  "похоже на дату, которую сделал табличный редактор. Задайте ячейке текстовый формат и введите заново, например 1-5"
"the comma in {} could be a thousands or a decimal separator. Remove it":
  "запятая в {0:term} может отделять и тысячи, и дробную часть. Напишите без неё"
"the dot in {} could be a thousands or a decimal separator. Remove it":
  "точка в {0:term} может отделять и тысячи, и дробную часть. Напишите без неё"
"expected a whole number, not {}": "нужно целое число, а не {0:term}"
"expected a whole percentage, as in 50 for a half, not {}":
  "нужно целое число процентов, например 50 для половины, а не {0:term}"
"expected yes or no, not {}": "нужно «да» или «нет», а не {0:term}"
"expected yes, no, or the maximum number of stacks, from 1 to {}":
  "нужно «да», «нет» или наибольшее число слоёв, от 1 до {0:n}"
"expected two bounds, as in [4, 7]": "нужны две границы, например [4, 7]"
"expected a number or two, as in 4-7, not {}": "нужно одно число или два, например 4-7, а не {0:term}"
"expected a face of the d20 or a band such as 4-7, not {}": "нужна грань к20 или диапазон вроде 4-7, а не {0:term}"
"a d20 has no face {}; its faces are 1 to {}": "у к20 нет грани {0}; его грани — от 1 до {1}"
"the lower face must come first: write {}-{}": "меньшая грань идёт первой: напишите {0}-{1}"
"expected two numbers, as in [3, 0] for a column and a row, not {}":
  "нужны два числа, столбец и ряд, например [3, 0], а не {0:term}"
"expected 1, 2 (2×2), 3 (3×2), or [columns, rows] of at most {}":
  "нужно 1, 2 (2×2), 3 (3×2) или [столбцы, ряды], не больше {0:n} каждое"

# content/reading/text.py
"Save the file as UTF-8": "Сохраните файл в UTF-8"
"cannot be read: {}": "не удаётся прочитать: {0:text}"
"the file is larger than the limit of {} bytes. Split it into packs":
  "файл больше предела в {0:n} байт. Разделите его на наборы"
"this is not text in {}. {}": "это не текст в кодировке {0}. {1:text}"
"this is not text in UTF-8, UTF-16 or cp1251. {}": "это не текст в UTF-8, UTF-16 или cp1251. {0:text}"
"read as cp1251. Save the file as UTF-8, or give its `encoding` in its entry under `use`":
  "прочитан как cp1251. Сохраните файл в UTF-8 или укажите `encoding` в его записи под `use`"
"`encoding` is for a YAML or a CSV file. Remove it": "`encoding` задаётся только для файлов YAML и CSV. Уберите это поле"
"expected an encoding such as cp866 or cp1252, not {}": "нужна кодировка, например cp866 или cp1252, а не {0:term}"

# content/reading/yaml_events.py
"nested deeper than the limit of {} levels": "вложенность глубже предела в {0:n} {0:уровень|уровня|уровней}"
"Indent with spaces, not tabs": "Делайте отступы пробелами, а не табуляцией"
"Remove the ``` lines that came with a pasted text, or put the text in quotes":
  "Уберите строки ```, попавшие сюда со вставленным текстом, или возьмите текст в кавычки"
"Put the text in quotes": "Возьмите текст в кавычки"
"Check the indentation, and quote any text that contains ': '":
  "Проверьте отступы и возьмите в кавычки текст, в котором есть «: »"
"Close the bracket, or quote any text that contains brackets, commas or ': '":
  "Закройте скобку или возьмите в кавычки текст, в котором есть скобки, запятые или «: »"
"Write `key: value`, with a space after the colon, or put the text in quotes":
  "Пишите `ключ: значение`, с пробелом после двоеточия, или возьмите текст в кавычки"
"A value is missing, or a text needs quotes": "Пропущено значение, или тексту нужны кавычки"
"Write `key: value`, with a space after the colon": "Пишите `ключ: значение`, с пробелом после двоеточия"
"Check the indentation of this line and the one before": "Проверьте отступы этой строки и предыдущей"
"Close the quotation mark": "Закройте кавычку"
"This escape sequence is not a valid character":
  "Эта escape-последовательность задаёт половину символа или не задаёт никакого"
"Write a text that contains \\ in single quotes": "Текст, в котором есть \\, пишите в одинарных кавычках"
"Quote any text that starts with '*' or '&'": "Возьмите в кавычки текст, который начинается с «*» или «&»"
"there is a control character here. Is this a text file?": "здесь стоит управляющий символ. Это точно текстовый файл?"
"this is not valid YAML: {}": "это неправильный YAML: {0:text}"
"(setting)": "(настройка)"
"<text>": "<текст>"

# content/reading/yaml_file.py
"the text is longer than the limit of {} characters": "текст длиннее предела в {0:n} знаков"
"a second document starts. Remove '---'": "начинается второй документ. Уберите «---»"
"YAML tags are not supported. Quote any text that starts with '!'":
  "теги YAML не читаются. Возьмите в кавычки текст, который начинается с «!»"
"no complete anchor &{} precedes this alias. Quote text that starts with '*'":
  "выше нет законченного якоря &{0}. Возьмите в кавычки текст, который начинается с «*»"
"YAML aliases repeat more than the limit of {} values. Use `base`":
  "ссылки YAML повторяют больше {0:n} значений. Используйте `base`"
"a key must be plain text. Quote a name that contains brackets":
  "ключ должен быть простым текстом. Имя со скобками возьмите в кавычки"
"duplicate key, here and at {}. Keep one": "написано дважды: здесь и в {0:text}. Оставьте что-то одно"
"YAML reads the row {} as a comment. Write `map: |`, and indent all rows alike":
  "YAML считает ряд {0} комментарием. Напишите `map: |` и дайте всем рядам одинаковый отступ"
"'<<' takes a mapping, as in `<<: *goblin`": "после «<<» нужен словарь, например `<<: *goblin`"
"{} has an unmatched quote. Remove it": "в {0:term} есть непарная кавычка. Уберите её"
