"What is the Time reserve worth?": "Чего стоит резерв Времени?"
"The caps to try; gains are over the first": "Какие пределы резерва пробовать; прирост считается от первого"
"Each cap plays the best of these policies": "При каждом пределе играет лучшая из этих тактик"
"Its worth in the foes' HP, by technique, and more (on without --caps)":
  "Его ценность в ОЗ противников, по приёмам и прочее (включено, если нет --caps)"
"Also evaluate the caps with that policy": "Добавить для сравнения оценку этой тактики"
"How many times to train for each cap (3)": "Сколько раз обучать для каждого предела (3)"
"A quick study uses scripts alone, but '{}' is trained. Remove one":
  "Быстрое исследование играет только по готовым тактикам, а «{0}» требует обучения. Уберите что-то одно"
"Only scripts play here, so there is no training to set. Omit that option":
  "Здесь играют только готовые тактики, и настраивать обучение незачем. Уберите этот параметр"
"The full study and the second opinion compare two caps. Give at least two, the lowest first":
  "Полное исследование и оценка другой тактикой сравнивают два предела. Укажите хотя бы два, начиная с меньшего"
"A reserve cap": "Предел резерва"
