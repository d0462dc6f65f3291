policies:
  expert:
    base: trained
    aliases: [эксперт]
    source: invented
    note: Plays as `trained`, but tries its best few actions a few turns ahead before it chooses. Slow.
    note_ru: >-
      Играет как `trained`, но перед выбором просчитывает несколько лучших действий на несколько ходов вперёд.
      Медленная.
    lookahead: 16
