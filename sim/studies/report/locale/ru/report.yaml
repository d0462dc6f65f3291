"Win rates, the reserve and growth, with a page to share":
  "Доли побед, резерв и рост — и страница, которой можно поделиться"
"The page (NAME-report.html)": "Файл страницы (ИМЯ-report.html)"
