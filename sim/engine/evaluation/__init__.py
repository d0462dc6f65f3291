"""Expression evaluation, target selection and the heuristics that estimate an ability's utility."""
