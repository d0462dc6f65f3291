# The values of the rulings. Each reads on from its ruling's name in report.ru.yaml.
reserve_lasts: {forever: всегда, day: до конца дня, battle: до конца боя}
monster_ties: {after: после героев, before: перед героями}
monster_initiative: {each: за каждого, group: один на группу}
failed_roll: {lost: пропадает, attack: заменяется атакой}
move_after_acting: {true: да, false: нет}
diagonals: {one: один, free: сколько угодно, none: ни одного}
target_ties: {random: случайный, first: первая в списке}
cell_ties: {top_left: верхняя левая, top_right: верхняя правая, bottom_left: нижняя левая, bottom_right: нижняя правая, random: случайный}
push_ties: {row: вдоль ряда, column: вдоль столбца}
hidden_stats: {true: да, false: нет}
new_use: {today: сразу, tomorrow: наутро}
ladder: {none: нет}
name:
  reserve_cap: Предел ОД в резерве
  reserve_lasts: Сколько хранится резерв
  unarmed_ap: ОД за безоружную атаку
  equip_ap: ОД, чтобы надеть или снять вещь
  equip_sp: ДЗ, чтобы надеть или снять вещь
  give_ap: ОД, чтобы передать или взять вещь
  mystery_cap: Предел использований Таинства в день
  mysteries_max: Предел Таинств у героя
  uses_per_win: Использований за победу
  monster_ties: Монстры при равной Инициативе ходят
  monster_initiative: Бросок Инициативы у монстров
  failed_roll: Невыполнимое действие на к20
  move_after_acting: Монстр ходит после действия
  diagonals: Шагов по диагонали за ход
  target_ties: Выбор среди равных целей
  cell_ties: Выбор среди равных клеток
  push_ties: Направление толчка по диагонали
  hidden_stats: Параметры монстра скрыты до опознания
  new_use: Когда доступно новое использование
  unlock_every: Побед до нового Таинства (0 — никогда)
  ladder: Шкала ОЗ и ДЗ по уровням
  max_phases: Фаз до конца времени
max_phases: {none: до тупика}
