"Which stats and rulings matter most?": "Какие параметры и трактовки важнее всего?"
"Add 1 to each stat in turn": "Прибавить 1 к каждому параметру по очереди"
"Change each ruling in turn": "Заменить каждую трактовку по очереди"
"With neither stats nor rulings there is nothing to change. Keep one of them":
  "Без параметров и без трактовок менять нечего. Оставьте что-то одно"
