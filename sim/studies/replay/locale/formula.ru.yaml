dice: "{count}к{sides:d}"
highest: "{dice} (старших: {n})"
lowest: "{dice} (младших: {n})"
exploding: "{dice} со взрывом"
pick: "{values} по броску к4"
if: "{then}, если {test}, иначе {otherwise}"
min: "меньшее из ({values})"
max: "большее из ({values})"
and: и
or: или
not: "неверно, что {test}"
who:
  user: применяющий
  target: цель
  bearer: носитель
  ally: союзник
  giver: наложивший
  attacker: атакующий
  maker: создатель
  occupant: стоящий на ней
  ability: способность
  weapon: оружие
of:
  user: "{what}"
  target: "{what} у цели"
  bearer: "{what} у носителя"
  ally: "{what} у союзника"
  giver: "{what} у наложившего"
  attacker: "{what} у атакующего"
  maker: "{what} у создателя"
  occupant: "{what} у стоящего на ней"
  ability: "{what} способности"
  weapon: "{what} оружия"
creature:
  level: уровень
  agility: Ловкость
  body: Тело
  mind: Разум
  intuition: Интуиция
  hp: ОЗ
  max_hp: максимум ОЗ
  wounds: потерянные ОЗ
  temp_hp: временные ОЗ
  mp: ОМ
  max_mp: максимум ОМ
  sp: ДЗ
  max_sp: максимум ДЗ
  speed: Скорость
  ap: ОД
  reserve: резерв
  distance: расстояние
  enemy_distance: расстояние до ближайшего врага
  threat: средний урон атаки
  reach: Скорость плюс дальность
  defence: "{named}"
  defences: сумма защит
  boons: число полезных Аур
  banes: число вредных Аур
  time_cost: цена самого дорогого приёма Времени
  stacks: "слои Ауры «{named}»"
  uses: "использования «{named}»"
  items: "запас «{named}»"
  enemies_within: "число врагов не дальше, чем {radius}"
  allies_within: "число союзников не дальше, чем {radius}"
  count: "число других существ с меткой «{named}»"
  count_within: "число других существ с меткой «{named}» не дальше, чем {radius}"
battle:
  phase: номер Фазы
  day: номер дня
  battles_left: число боёв до конца дня
  enemies: число врагов
  allies: число союзников
  enemies_hp: сумма ОЗ врагов
  reserve_cap: предел резерва
  face: значение к20
effect:
  last: итог предыдущего эффекта
  rolled: выпавшее число
  hits: число целей
  technique_range: дальность приёма
blow:
  range: дальность удара
ability:
  cost: цена
  hp_cost: цена в ОЗ у
  power: сила
  range: дальность
  min_range: наименьшая дальность
  uses: остаток использований
  damage: урон цели от
  hits: число целей
  worth: польза
  alternative: польза лучшей замены для
test:
  creature:
    ca: {yes: "{who} сохраняет Боевое действие", no: "{who} уже без Боевого действия"}
    time_cost: {yes: "{who} знает приём Времени, на который можно копить", no: "{who} не знает приёма Времени, на который можно копить"}
    defences: {yes: "{who} имеет защиту", no: "{who} не имеет защиты"}
    summoned: {yes: "{who} — призванное существо", no: "{who} — не призванное существо"}
    identified: {yes: "{who} — опознанное существо", no: "{who} — неопознанное существо"}
    learnable: {yes: "{who} — монстр, призыву которого научит удар", no: "{who} — не тот монстр, призыву которого научит удар"}
    has: {yes: "{who} несёт Ауру «{named}»", no: "{who} не несёт Ауру «{named}»"}
    gave: {yes: "{who} — источник Ауры «{named}», которую несёт {reader}", no: "{who} — не источник Ауры «{named}», которую несёт {reader}"}
    has_mine: {yes: "{who} несёт Ауру «{named}» (источник — {reader})", no: "{who} не несёт Ауру «{named}» (источник — {reader})"}
    wears: {yes: "{who} носит «{named}»", no: "{who} не носит «{named}»"}
    tagged: {yes: "{who} имеет метку «{named}»", no: "{who} не имеет метки «{named}»"}
  ability:
    ca: {yes: "{who} тратит Боевое действие", no: "{who} не тратит Боевое действие"}
    hp_cost: {yes: "{who} стоит ОЗ", no: "{who} не стоит ОЗ"}
    kills: {yes: "{who} наверняка добьёт цель", no: "{who} может не добить цель"}
    futile: {yes: "{who} ничего не сделает цели", no: "{who} может подействовать"}
    failed: {yes: "{who} уже с неудачей против таких врагов", no: "{who} пока без неудач против таких врагов"}
  battle:
    reserve_cap: {yes: резерв разрешён, no: резерв отключён}
  blow:
    rolled: {yes: урон бросается, no: урон не бросается}
    basic: {yes: это обычная атака, no: это не обычная атака}
    technique: {yes: это приём, no: это не приём}
    pure: {yes: это чистый урон, no: это не чистый урон}
    mana: {yes: это Аспект Маны, no: это не Аспект Маны}
    life: {yes: это Аспект Жизни, no: это не Аспект Жизни}
    time: {yes: это Аспект Времени, no: это не Аспект Времени}
    soul: {yes: это Аспект Души, no: это не Аспект Души}
