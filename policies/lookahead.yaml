policies:
  lookahead:
    base: balanced
    aliases: [предвидение]
    source: invented
    note: Tries each action in 32 imagined battles, played on by `balanced`, and takes the best. Slow.
    note_ru: Пробует каждое действие в 32 воображаемых боях, которые доигрывает `balanced`, и берёт лучшее. Медленная.
    lookahead: 32
