"Who wins, how fast, at what cost?": "Кто побеждает, как быстро и какой ценой?"
"Add who did what and why not, or how the fight feels. Repeatable":
  "Добавить, кто что делал и что ему мешало, или как ощущается бой. Можно повторять"
"Add the win rates of novice and expert play": "Добавить доли побед при игре новичка и мастера"
"Let -o save a row for each battle": "Позволить -o сохранить по строке на каждый бой"
"This run kept no rows. Run it with keep_battles=True to have `.battles`":
  "Этот прогон не сохранил строк. Чтобы получить `.battles`, запустите его с keep_battles=True"
"The rows of {} battles would not fit in memory. Pass keep_battles=False":
  "Строки {0:n} боёв не поместятся в памяти. Передайте keep_battles=False"
