# content/spreadsheets/csv_file.py
"the spreadsheet saved the error {} here. Fix its formula":
  "табличный редактор сохранил здесь ошибку {0}. Исправьте формулу"
"{}, row {}": "{0:text}, строка {1:n}"
"cannot be read ({}). Check its quotes": "не удаётся прочитать ({0:text}). Проверьте кавычки"

# content/spreadsheets/fitting.py
"{{Their heading: hp}}": "{{Их заголовок: hp}}"
"{{Their sheet: monsters}}": "{{Их лист: monsters}}"
"[Their heading]": "[Их заголовок]"
"`use` names a {} {} that this file lacks.{}": "в этом файле нет {0:of} {1:term}, хотя так сказано в `use`.{2:text}"
"To read the table as it is, check these guesses and paste this into a scenario or a pack:":
  "Чтобы прочитать таблицу как есть, проверьте эти догадки и вставьте их в сценарий или набор:"
"expected a pack's name or path, or a mapping that gives it as `file`":
  "нужно имя набора, путь к нему или словарь, где он указан как `file`"
"unknown key. The keys here are {}": "неизвестный ключ. Здесь бывают ключи {0}"
"expected something like {}. To leave a column out, name it in `ignore`":
  "нужно что-то вроде {0:text}. Чтобы пропустить столбец, назовите его в `ignore`"
"no definition has the key {}": "ни у одного определения нет ключа {0:term}"
"is under `ignore` too. Keep one": "указано ещё и в `ignore`. Оставьте что-то одно"
"expected one of {}, not {}": "нужно одно из: {0}, а не {1:term}"

# content/spreadsheets/grid.py
"{}, cell {}{}": "{0:text}, ячейка {1}{2:n}"
"{} cells or {} characters": "{0:n} ячеек или {1:n} знаков"
"exceeds the limit of {}. Delete the unused rows and columns":
  "превышен предел в {0:text}. Удалите лишние строки и столбцы"

# content/spreadsheets/layout.py
"the columns could be those of {}. Name the sheet or file after one, or add `sheets: {{{}: {}}}` to its entry under `use`":
  "такие столбцы бывают у разделов {0}. Назовите лист или файл по одному из них или добавьте `sheets: {{{1}: {2}}}` к его записи в `use`"

# content/spreadsheets/reading.py
"there are no rows to read. Write a heading, and a row for each definition":
  "нет ни одной строки. Напишите заголовки и по строке на каждое определение"

# content/spreadsheets/table.py
"expected {} or about, not {}": "нужно {0} или about, а не {1:term}"
"no heading has a `name` («имя») column. If this is not a table, start the sheet's name with #":
  "среди заголовков нет столбца `name` («имя»). Если это не таблица, начните имя листа с #"
"{}, or name it under `ignore`": "{0:text} или укажите его в `ignore`"
"It may be `{}`": "Возможно, это `{0}`"
"`{}` has no column {}.{}": "в разделе `{0}` не бывает столбца {1:term}.{2:text}"
"this column has no heading. In CSV, check that each text with commas is in quotes":
  "у этого столбца нет заголовка. В CSV проверьте, что каждый текст с запятыми взят в кавычки"
"In CSV, quote a text with commas; or name `{}` under `ignore`":
  "В CSV возьмите текст с запятыми в кавычки; или укажите `{0}` в `ignore`"
"{} has no heading. {}": "над {0:term} нет заголовка. {1:text}"
"Rename the column to `attack.{}` or `action.{}`": "Назовите столбец `attack.{0}` или `action.{1}`"
"is {} the attack's or the action's? {}": "{0:term} относится к атаке или к действию? {1:text}"
"headed {}": "озаглавлены {0:term}"
"read as `{}`": "читаются как `{0}`"
"two columns are {}, and they differ. Remove one, or name `{}` under `ignore`":
  "два столбца {0:text}, но различаются. Удалите один или укажите `{1}` в `ignore`"
"{} would be read as the attack's damage, which another column gives":
  "столбец {0:term} читался бы как урон атаки, а его уже задаёт другой столбец"

# content/spreadsheets/remarks.py
"in {}, {} is not the average of {}. Keep one of the two":
  "в {0:term} число {1} — не среднее для {2}. Оставьте что-то одно"

# content/spreadsheets/rows.py
"looks like a date that a spreadsheet made. If it is the name, put it in double quotes":
  "похоже на дату, которую сделал табличный редактор. Если это имя, возьмите его в двойные кавычки"
"this row has no name. Only an action or a policy's line may leave it blank":
  "в этой строке нет имени. Пустым оно бывает только у действия или строки тактики"
"this row's action has no name. Give it one in an `action` column":
  "у действия в этой строке нет имени. Впишите его в столбец `action`"
"`{}` is already given as a single value, at {}. Keep one of the two":
  "`{0}` уже задано целиком в {1:text}. Оставьте что-то одно"
"'{}' already has another `{}`, at {}. Keep one": "у «{0}» уже есть другое `{1}`, в {2:text}. Оставьте что-то одно"

# content/spreadsheets/xlsx_file.py
"this formula has no stored value. Open the file in a spreadsheet and save it, or type the value":
  "у этой формулы нет сохранённого значения. Откройте файл в табличном редакторе и сохраните его или введите значение вручную"
"this formula has no stored value, only a placeholder: it was never computed. {}":
  "у этой формулы вместо значения сохранена заглушка: её ни разу не вычисляли. {0:text}"
"every formula in this workbook stores 0, as if it was never computed. {}":
  "у всех формул этой книги сохранён 0, как будто их ни разу не вычисляли. {0:text}"
"Do a hard recalculation (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save, or type the value":
  "Выполните полный пересчёт (Ctrl+Alt+F9 в Excel, Ctrl+Shift+F9 в LibreOffice) и сохраните файл или введите значение вручную"
"decompresses to more than the limit of {} bytes": "в распакованном виде больше предела в {0:n} байт"
"this is not a workbook, or it is damaged or has a password. Save it again as .xlsx":
  "это не книга Excel, или она повреждена или защищена паролем. Сохраните её заново как .xlsx"
"{}, sheet '{}'": "{0}, лист «{1}»"
"the formula gives the error {}. Fix it, or type the value":
  "формула даёт ошибку {0}. Исправьте её или введите значение вручную"
"{} is too long for a cell, or contains a control character":
  "{0:term} не помещается в ячейку или содержит управляющий символ"

# Struck and hidden cells, and second tables
"expected read or skip, not {}": "нужно read или skip, а не {0:term}"
"this sheet is hidden, so it is not read. Name it under `sheets` or `ignore` in the file's entry under `use`":
  "этот лист скрыт и потому не прочитан. Назовите его в `sheets` или `ignore` в записи файла под `use`"
"there is hidden data in {}. Unhide it, or say under `use` whether to `read` or `skip` it: `{{file: {}, hidden: read}}`":
  "есть скрытые данные: {0}. Покажите их или укажите под `use`, читать их (`read`) или пропустить (`skip`): `{{file: {1}, hidden: read}}`"
"struck-through text is left out: {}. A struck name takes its whole definition, action or column with it":
  "зачёркнутый текст пропущен: {0}. Если зачёркнуто название, пропущено всё определение, действие или столбец"
"a conditional format may strike this cell through, and its rule cannot be evaluated. Remove the strikethrough from the rule, and strike the cells directly":
  "эту ячейку может зачёркивать условное форматирование, а вычислить его правило нельзя. Уберите зачёркивание из правила и зачеркните сами ячейки"
"column {} looks like a second table. Move it to its own sheet, or name it under `ignore`":
  "столбец {0} похож на вторую таблицу. Перенесите его на отдельный лист или назовите в `ignore`"
"columns {} to {} look like a second table. Move them to their own sheet, or name them under `ignore`":
  "столбцы с {0} по {1} похожи на вторую таблицу. Перенесите их на отдельный лист или назовите в `ignore`"
"If it is all one table, name the blank `{}` under `ignore`":
  "Если это одна таблица, назовите в `ignore` пустой столбец `{0}`"
