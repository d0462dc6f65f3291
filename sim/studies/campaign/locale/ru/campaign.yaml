"How do Mystery uses grow, and what are they worth?": "Как растут использования Таинств и чего они стоят?"
"What growth and each use are worth, and where to put them":
  "Чего стоят рост и каждое использование и куда их вкладывать"
"`battles` is an alias of `campaigns` here. Give only one of them":
  "`battles` здесь — другое имя для `campaigns`. Укажите что-то одно"
"'{}' is a campaign with days of its own, and `days` is for a single battle. To make it longer, set campaign.repeat":
  "«{0}» — кампания со своими днями, а `days` нужен для одиночного боя. Чтобы удлинить её, задайте campaign.repeat"
