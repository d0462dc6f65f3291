# Everything bundled. Each entry's `source` says whose word it rests on, and its `note` what we added or
# changed. A note that begins "Simplified:" says what was left out. See docs/starter.md.
name_ru: Стартовый набор
use:
  - starter/auras.yaml
  - starter/techniques.yaml
  - starter/weapons.yaml
  - starter/gear.yaml
  - starter/items.yaml
  - starter/tricks.yaml
  - starter/monsters-1.yaml
  - starter/monsters-2.yaml
  - starter/monsters-3.yaml
  - starter/mysteries.yaml
  - starter/heroes.yaml
  - starter/ladders.yaml
