caution: "Внимание: {text}"
shaky: "*\_Опирается на считаные случаи: чтобы доверять интервалу, сыграйте больше боёв."
ability: способность
action: действие
alias: другие имена
allowance: использований в день
band: к20
banked: отложено
basis: основание
battles: боёв
best_policy: лучшая тактика
campaigns: кампаний
cap: предел
case: случай
chance: шанс
change: изменение
choice: выбор
cores: ядер
count: сколько
creature: существо
damage: нанесено урона
day: день
difference: разница
done: выполнено
down: выбыл
downs: выбывал
any_down: герой выбыл
effect: что делает
encounter: стычка
even: равный бой
figure: показатель
fired: сработала
first: первый
gain: "прирост, п.\_п."
growth: куда идёт рост
healing: лечение
hero: герой
hp: ОЗ
idle: не потрачено
kind: вид
knockouts: вывел из боя
lasts: резерв хранится
left: осталось
level: уровень
line: строка
lost: срезано пределом
median_day: день (медиана)
middle: средние 80%
milestone: рубеж
monster: монстр
mp: ОМ
mystery: Таинство
name: имя
names: имена
nearest: ближайшее число
no_defeat: без поражений
note: примечание
party_hp: остаток ОЗ отряда
path: путь
old_value: было
new_value: стало
phases: Фаз
policy: тактика
reached: доля кампаний
reserve: резерв
reserve_spent: ОД из резерва
rolled: бросков за бой
running: ещё идут
scenario: сценарий
second: второй
seconds: секунд
signature: подпись
source: источник
sp: ДЗ
speed: Скорость
spent: потрачено
start: в начале
taken: получено урона
technique: приёмы Времени
text: текст
timeout: время вышло
title: название
turns: ходов
turns_per_second: ходов в секунду
uses: применений
value: значение
verdict: вывод
why_not: что мешало
win: доля побед
wins: побед к этому дню
wins_gain: прирост побед
total_wins: побед за кампанию
with_growth: с ростом
without_growth: без роста
worth: "ценность, п.\_п."
