policies:
  naive:
    aliases: [новичок]
    source: invented
    note: A first game. Hits the nearest enemy with whatever is in hand, and uses nothing else.
    note_ru: Первая игра. Бьёт ближайшего врага тем, что в руках, и больше ничем не пользуется.
    lines:
      - attack
      - {do: unarmed, pay: ca}
      - approach
