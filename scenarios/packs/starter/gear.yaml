# The book gives armour by rank and defence. The names and slots are ours. There a piece stops either fixed
# or rolled physical damage; here it stops both, since Monsterslayer has one physical defence.
gear:
  leather_armour:
    aliases: [Кожаный доспех]
    source: twisted-terra
    note: Rank 1; the name and slot are ours, and it stops rolled damage as well as fixed.
    note_ru: Ранг 1; название и слот — наши, и защищает он как от постоянного урона, так и от брошенного.
    slot: chest
    bonus: {defence: {physical: 1}}
  chain_mail:
    aliases: [Кольчуга]
    source: twisted-terra
    note: Rank 2; the name and slot are ours, and it stops rolled damage as well as fixed.
    note_ru: Ранг 2; название и слот — наши, и защищает она как от постоянного урона, так и от брошенного.
    slot: chest
    bonus: {defence: {physical: 2}}
  bark_hood:
    aliases: [Капюшон из коры]
    source: twisted-terra
    note: Rank 1; the name and slot are ours.
    note_ru: Ранг 1; название и слот — наши.
    slot: head
    bonus: {defence: {life: 1}}
  warded_robe:
    aliases: [Заговорённая мантия]
    source: twisted-terra
    note: Rank 1; the name and slot are ours.
    note_ru: Ранг 1; название и слот — наши.
    slot: chest
    bonus: {defence: {mana: 1, life: 1, time: 1}}
  ring_of_life:
    aliases: [Кольцо жизни]
    source: twisted-terra
    note: The name is ours.
    note_ru: Название — наше.
    slot: accessory
    bonus: {hp: 2}
  ring_of_mana:
    aliases: [Кольцо маны]
    source: twisted-terra
    note: The name is ours.
    note_ru: Название — наше.
    slot: accessory
    bonus: {mp: 2}
