"Which values bring a metric to a target?": "Какие значения приводят показатель к цели?"
"The target value, such as 0.85. Without it, maximize the win rate":
  "Целевое значение, например 0.85. Без него ищется наибольшая доля побед"
"win, loss, timeout, phases, any_down, downs or hp": "win, loss, timeout, phases, any_down, downs или hp"
"Give a target for '{}'. Only the win rate is tuned without one":
  "Задайте цель для «{0}». Без цели подбирается только доля побед"
