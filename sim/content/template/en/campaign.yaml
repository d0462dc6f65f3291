# yaml-language-server: $schema=monstroboy.schema.json
format: 1
name: My first campaign
use: [battle.yaml]  # lends its packs, party and rules

encounters:
  road: {foes: {goblin: {count: 3}}}
  den: {foes: {wolf: {count: 3}}}

campaign:
  days: [[road], [road, den]]
  repeat: 5
