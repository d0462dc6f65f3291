"Did my change matter?": "Повлияло ли моё изменение?"
"A second scenario. Either may be a saved run": "Второй сценарий. Вместо любого из двух можно дать сохранённый прогон"
"An override for the second scenario. Repeatable": "Чем отличается второй. Можно повторять"
"A saved result cannot be changed. Leave out --set, --policy and --encounter":
  "Сохранённый результат изменить нельзя. Уберите --set, --policy и --encounter"
"There is nothing to compare with. Give a second scenario, or a value to change":
  "Не с чем сравнивать. Укажите второй сценарий или значение, которое нужно изменить"
"A saved result cannot be changed. Give a scenario as the second":
  "Сохранённый результат изменить нельзя. Вторым укажите сценарий"
"One is a campaign and the other a single battle. Pick a fight with `encounter`":
  "Один сценарий — кампания, а другой — одиночный бой. Выберите стычку через `encounter`"
"{}: an exported spreadsheet cannot be compared. Save the run as .parquet or .json":
  "{0}: таблицу для чтения сравнить нельзя. Сохраните прогон как .parquet или .json"
"Only a run of one battle can be compared, and this is {}. For a campaign, keep a copy of the scenario and compare with that":
  "Сравнить можно только прогон одного боя, а это {0}. Для кампании держите копию сценария и сравнивайте с ней"
"{}: this is not a run of one battle, and only such a result can be compared":
  "{0}: это не прогон одного боя, а сравнить можно только такой результат"
