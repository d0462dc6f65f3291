"What should a technique cost?": "Сколько должен стоить приём?"
"By default, the party's Time techniques": "По умолчанию — приёмы Времени, известные отряду"
"Retrain at every price. Much slower": "Обучать заново при каждой цене. Намного медленнее"
"A quick study does no training, so it cannot retrain. Omit one of them":
  "Быстрое исследование никого не обучает, а значит, и не переобучает. Уберите что-то одно"
"The party has: {}": "У отряда есть: {0}"
"Give a hero some under `techniques`": "Дайте их герою в `techniques`"
"Nobody in this party knows a Time technique, so name the ones to price.{}":
  "Никто в этом отряде не знает приёмов Времени, поэтому назовите те, которые нужно оценить.{0:text}"
"Nobody in this party knows the technique '{}'.{}": "Никто в этом отряде не знает приёма «{0}».{1:text}"
