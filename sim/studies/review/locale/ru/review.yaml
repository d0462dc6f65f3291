"Which decisions of the party's scripts lower the win rate most?":
  "Какие решения готовых тактик отряда сильнее всего снижают долю побед?"
"A review evaluates scripts, but a creature here is trained or looks ahead. Choose another policy":
  "Разбор оценивает готовые тактики, а здесь кто-то обучен или просчитывает ходы. Выберите другую тактику"
