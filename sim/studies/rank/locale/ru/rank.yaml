"How many of each monster make an even fight?": "Сколько монстров каждого вида дают равный бой?"
"The parties and maps": "Отряды и карты"
"The maximum count of one monster or group to try": "До какого числа пробовать одного монстра или группу"
"Also measure the effect of removing each hero, technique, item and Mystery":
  "Также убрать по очереди каждого героя, приём, предмет и Таинство"
"There is no scenario to rank against. Give at least one": "Нет сценария, на котором оценивать. Укажите хотя бы один"
