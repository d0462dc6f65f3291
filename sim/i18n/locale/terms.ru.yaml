and: "{first} и {last}"
resource: {hp: ОЗ, mp: ОМ, sp: ДЗ, ap: ОД, ca: Боевое действие, reserve: резерв, temp_hp: временные ОЗ, use: использование}
side: {party: Отряд, foes: Противники}
outcome: {win: победа, loss: поражение, timeout: время вышло}
aspect: {mana: Мана, life: Жизнь, time: Время, soul: Душа}
element:
  physical: физический
  fire: огонь
  air: воздух
  earth: земля
  water: вода
  light: свет
  dark: тьма
  sound: звук
  force: сила
  pure: чистый
origin:
  attack: атака
  unarmed: безоружная атака
  technique: приём
  mystery: Таинство
  item: предмет
  trick: Трюк
  action: действие
  aura: Аура
  terrain: местность
kind:
  heroes: герои
  monsters: монстры
  weapons: оружие
  gear: снаряжение
  techniques: приёмы
  mysteries: Таинства
  items: предметы
  tricks: Трюки
  auras: Ауры
  policies: тактики
  elements: стихии
  tags: метки
  events: события
  milestones: Вехи
  ladders: шкалы ОЗ и ДЗ
  terrain: местность
source:
  monsterslayer: опубликовано для «Монстробоя»
  twisted-terra: из Twisted Terra, предыдущей игры
  invented: придумано, не опубликовано
  ours: собственный выбор симулятора
owner:
  party: "{name}"
  foes: "{name}"
  summoned: "{name} (призыв)"
  form: "{name} (облик)"
  aura: "{name} (Аура)"
  terrain: "{name} (местность)"
skip_reason:
  lacks: нет в наличии
  no_ca: нет Боевого действия
  forbidden: запрещено
  cannot_pay: нечем платить
  no_target: нет цели
  no_change: ничего не изменит
  condition: условие ложно
  out_of_reach: не достать
  never_true: условие невыполнимо
  never_read: очередь не дошла
