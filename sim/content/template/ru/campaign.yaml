# yaml-language-server: $schema=monstroboy.schema.json
format: 1
name: Моя первая кампания
use: [battle.yaml]  # оттуда берутся наборы, отряд и правила

encounters:
  road: {name_ru: Дорога, foes: {goblin: {count: 3}}}
  den: {name_ru: Логово, foes: {wolf: {count: 3}}}

campaign:
  days: [[road], [road, den]]
  repeat: 5
