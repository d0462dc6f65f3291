"How fast is the engine on this machine?": "Насколько быстр движок на этой машине?"
"Benchmark every case, and parallel execution on two cores": "Замерить все случаи, а также работу на двух ядрах"
