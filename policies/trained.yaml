policies:
  trained:
    base: balanced
    aliases: [обученная]
    source: invented
    note: Learns the scenario by playing it, then weighs every legal action. Trains when first needed.
    note_ru: >-
      Изучает сценарий, играя в него, а потом взвешивает каждое допустимое действие. Обучается при первой надобности.
    training: 15
