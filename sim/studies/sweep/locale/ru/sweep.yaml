"How do the metrics change over a grid of values?": "Как меняются показатели на сетке значений?"
"The checkpoint directory; rerun the same command to resume":
  "Папка для готовых ячеек; та же команда продолжит перебор"
"A win rate: name the values that meet it, and plot it": "Доля побед: назвать значения, которые её дают, и отметить её на графике"
"scenario (what is played at {} has changed)": "сценарий: изменилось то, что играется при {0}"
"{}: there is no {}, so this is not a sweep directory": "{0}: здесь нет {1}, так что это не папка перебора"
"{} is not empty and is not a sweep directory. Choose a new or empty directory":
  "Папка {0} занята, и не перебором. Выберите новую или пустую"
"{} contains a sweep with another {}, and the two cannot be mixed. Choose a new directory; sim.load_result still reads this one":
  "В {0} лежит другой перебор (отличие: {1:term}), и смешивать их нельзя. Выберите новую папку; эту по-прежнему читает sim.load_result"
"Delete it, and the sweep will play its cells again": "Удалите его, и перебор сыграет эти ячейки заново"
