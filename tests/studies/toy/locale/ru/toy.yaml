"What is extra HP worth?": "Чего стоят дополнительные ОЗ?"
"A bonus of {} HP is below the minimum of 1": "Прибавка {0} ОЗ меньше минимальной, равной 1"
