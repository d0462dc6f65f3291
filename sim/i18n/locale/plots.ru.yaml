outcome: исход
points: процентные пункты
top: "{title}\n(главные {shown} из {n})"
target: "цель {target}"
of_battles: доля боёв
