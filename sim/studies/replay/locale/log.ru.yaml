# Names cannot be declined, so each stands in the nominative, and verbs in the present, which has no gender.
title:
  battle: "{name}: бой {battle:d}"
  campaign: "{name}: кампания {campaign:d}, бой {battle:d}"
  dice: "{name}: бой на ваших кубиках"
about:
  seed: "зерно {seed:d}"
  day: "день {day}"
  encounter: "стычка {encounter}"
  battles: "{pick} из {n} {n:боя|боёв|боёв}"
  campaigns: "{pick} из {n} {n:кампании|кампаний|кампаний}"
  within: "{pick} в этой кампании"
pick:
  typical-win: типичная победа
  typical-loss: типичное поражение
  worst-loss: худшее поражение
  closest: самый упорный бой
dice:
  left: "{n:Остался|Осталось|Осталось} {n} {n:лишний бросок|лишних броска|лишних бросков}: {faces}. Здесь бой кончился раньше вашего или потребовал меньше бросков."
  out: "Ваши броски кончились раньше, чем бой. Следующим {actor} бросает к{sides} на {purpose}."
  purpose:
    initiative: Инициативу
    hp: ОЗ
    intelligence: интеллект
    amount: урон, лечение или другую величину
    check: проверку
    chance: шанс
    tick: действие Ауры или местности
    event: событие между боями
die: "к{sides:d}: {face}"
rolled: "{actor} бросает"
cell: "({column}, {row})"
figure: "{name} {now}"
figure_of: "{name} {now}/{most}"
stacks: "{aura} x{stacks}"
changed: "{stat} {by:+}"
cooling: "«{ability}»: с Фазы {ready}"
stats:
  max_hp: максимум ОЗ
  max_mp: максимум ОМ
  max_sp: максимум ДЗ
  speed: Скорость
  agility: Ловкость
  body: Тело
  mind: Разум
  intuition: Интуиция
  damage: прибавка к урону
  range: прибавка к дальности
  pierce: пробивание
  physical_defence: физическая защита
  mana_defence: защита Маны
  life_defence: защита Жизни
  time_defence: защита Времени
  soul_defence: защита Души
is_out: вне боя
is_absent: ещё в пути
part_of: "часть существа «{whole}»"
legend: "{mark}  {terrain}"
shared: "{aura} (носитель: {bearer})"
sum:
  line: "{source}: {sum}"
  valued: "{what} [{value}]"
  maximised: "{what} [{value}, максимум]"
  bonus: "условная прибавка [{n}]"
  extra: "прибавка к атаке [{n}]"
  times: "{n}"
  stacks: "{n} {n:слой|слоя|слоёв}"
  aura: "Аура «{name}»"
  terrain: "местность «{name}»"
  struck: "{name}, через «{by}»"
  room: "из них засчитано {n}"
  archetype: так удар сказывается на этом архетипе
  part: доля раны одной из частей
price:
  ca: Боевое действие
  ap: "{n} ОД"
  reserve: "{n} ОД из резерва"
  hp: "{n} ОЗ"
  mp: "{n} ОМ"
  sp: "{n} ДЗ"
  use: "{n} {n:использование|использования|использований}"

start: Инициатива
initiative: "{actor}: {value}"
phase: "Фаза {phase}"
turn: {hero: "{actor}, {ap} ОД", monster: "{actor}"}
intelligence: {picks: "бросок на интеллект: {ability}", nothing: "бросок на интеллект: делать нечего"}
failed: "«{ability}» не выходит: {reason}"
reason:
  lacks: нет такой способности
  forbidden: мешает Аура
  no_ca: Боевое действие потрачено
  cannot_pay: нечем заплатить
  cooling: ещё идёт перезарядка
  no_target: нет цели
  no_change: это ничего не изменит
  condition: условие не выполнено
  out_of_reach: ни до кого не дотянуться
move: "{actor} проходит {steps} {steps:клетку|клетки|клеток} до {to}"
act:
  attack: "{actor} атакует, цель — {target}"
  weapon: "{actor} атакует оружием «{ability}», цель — {target}"
  unarmed: "{actor} атакует без оружия, цель — {target}"
  other: "{actor} применяет {what}, цель — {target}"
  self: "{actor} применяет {what}"
  equip: "{actor} надевает «{item}»"
  unequip: "{actor} снимает «{item}»"
  give: "{actor} передаёт «{item}», получает {target}"
  take: "{actor} берёт «{item}», отдаёт {target}"
  reaction: "реакция: {act}"
  copied: "{act}, повторяя «{copied}»"
  option: "{act} (вариант «{option}»)"
  paid: "{act}; тратит {prices}"
what:
  technique: "приём «{ability}»"
  mystery: "Таинство «{ability}»"
  item: "предмет «{ability}»"
  trick: "Трюк «{ability}»"
  action: "«{ability}»"
  aura: "«{ability}»"
pay:
  action: "{actor} тратит {price}"
  upkeep: "{actor} тратит {price} на поддержание Ауры"
  shake_off: "{actor} тратит {price}, чтобы сбросить Ауру"
check:
  passed: "{actor} проходит проверку: {total} против {difficulty}"
  failed: "{actor} проваливает проверку: {total} против {difficulty}"
miss: "{target}: без эффекта"
cooldown: "«{ability}»: перезарядка закончится к Фазе {ready}"
one_of: "исход {outcome} из {outcomes}"
compelled:
  other: "{actor} поневоле применяет «{ability}», цель — {target}"
  self: "{actor} поневоле применяет «{ability}» на себя"
stat: "{target}: {stat} {by:+} до конца боя, теперь {now}"
damage:
  line: "{target} теряет {lost} ОЗ, остаётся {hp}"
  none: "{target} не теряет ОЗ"
  amount: "{amount} ед. урона, {element}"
  blocked: "защита держит {blocked}"
  absorbed: "{absorbed} из временных ОЗ"
  resisted: "стойкость снимает {n}"
  weakness: "уязвимость добавляет {n}"
  immune: иммунитет
  cover: "действует Аура «{aura}» (носитель: {bearer})"
  capped: "один удар отнимает не больше {n}"
  last: "оставалось только {n}"
change: "{target}: {resource} {by:+}, теперь {now}"
figures: "{actor}: теперь Скорость {speed}, максимум {max_hp} ОЗ, {max_mp} ОМ, {max_sp} ДЗ"
aura: {given: "{target} получает Ауру «{aura}»", form: "{target} принимает облик «{aura}»"}
aura_end: "{target}: Аура «{aura}» спадает"
rolled_hp: "{actor}: выпало {hp} ОЗ"
stacks_end: "{target}: слои Ауры «{aura}» спадают (источник: {actor}), остаётся {stacks}"
item: "{actor}: теперь в запасе «{item}» x{carried}"
identify: {seen: "{actor} опознаёт монстра «{species}»", learnt: "{actor} опознаёт монстра «{species}» и учится его призывать"}
place: "{target} оказывается на {to}"
summon:
  called: "{target} появляется на {at}"
  joined: "{target} вступает в бой на {at}"
  part: "{target} вырастает как часть существа «{whole}»"
arrive: "{actor} прибывает на {at}"
surprised: "{actor} пропускает ход: нападение застаёт врасплох"
halt: "{actor} не может сделать задуманное после того, что случилось в пути"
collapse: {part: "{target} гибнет вместе с существом «{actor}»", whole: "{target} теряет последнюю жизненно важную часть"}
lay:
  lasting: "местность «{terrain}» занимает {n} {n:клетку|клетки|клеток}: {cells}"
  timed: "местность «{terrain}» занимает {n} {n:клетку|клетки|клеток} до Фазы {until}: {cells}"
more_cells: "{cells} и ещё {n}"
tread:
  on_enter: "{target} ступает на местность «{terrain}»"
  each_turn: "{target} начинает ход на местности «{terrain}»"
  on_end: "время местности «{terrain}» выходит, на ней стоит {target}"
clear: "местность «{terrain}» исчезает с {n} {n:клетки|клеток|клеток}: {cells}"
no_room: нет свободной клетки
out: "{target} выбывает из боя"
revive: "{target} встаёт на {at} с {hp} ОЗ"
leave: "{actor} исчезает: время призыва вышло"
bank:
  kept: "{actor} запасает {banked} ОД, в резерве {reserve}"
  capped: "{actor} запасает {banked} ОД, в резерве {reserve}; сверх предела пропадает {lost}"
  full: "{actor}: резерв полон ({reserve}), пропадает {lost} ОД"
end:
  win: "Отряд побеждает в Фазе {phase}"
  loss: "Отряд терпит поражение в Фазе {phase}"
  timeout: "Время вышло: за {phase} {phase:Фазу|Фазы|Фаз} никто не победил"
day: "День {day}"
happening: "{name}: {target}"
milestone: "{actor} достигает Вехи «{milestone}»: уровень {level}, {max_hp} ОЗ, {max_mp} ОМ, {max_sp} ДЗ, Скорость {speed}"
gain:
  agility: "Ловкость +{n}"
  body: "Тело +{n}"
  mind: "Разум +{n}"
  intuition: "Интуиция +{n}"
  defence:
    physical: "физическая защита +{n}"
    mana: "защита маны +{n}"
    life: "защита жизни +{n}"
    time: "защита времени +{n}"
    soul: "защита души +{n}"
  resist: "сопротивление ({element}) +{n}"
  trick: "Трюк «{trick}»"
  trait: "свойство «{aura}»"
unlock: "{actor} открывает Таинство «{mystery}»"
grow:
  placed: "{actor} получает использование Таинства «{mystery}»: теперь {allowance} в день"
  wasted: "{actor}: новому использованию нет места ни в одном Таинстве"
learn: "{actor} навсегда осваивает приём «{technique}»"
