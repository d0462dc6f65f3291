page: tuning to a target
reached: "With {params} the {metric} is {value} on fresh battles, which meets the target of {target}{within}; as written it is {before}."
unsure: "These battles are too few to tell whether the target of {target} is met{within}, so play more; the nearest so far is {params}, where the {metric} is {value} on fresh battles; as written it is {before}."
within: " to within {size}"
paste: "To keep these values, put these lines in the scenario's file:"
paste_note: "Replace your whole `foes`, `party` or other such section with the one above. A definition, a ruling or an encounter replaces only the one of the same name."
nearest: "No value tried meets the target of {target}; the nearest is {params}, where the {metric} is {value} on fresh battles; as written it is {before}."
out_of_range: "This range cannot reach the target of {target}; the nearest is {params}, where the {metric} is {value} on fresh battles; as written it is {before}."
untried: "Nobody used {unused}, so it is unknown whether this range can reach the target of {target}; with {params} the {metric} is {value} on fresh battles; as written it is {before}."
undecided: "Too many battles time out to tell which values are right; with {params} the {metric} is {value} on fresh battles; as written it is {before}."
best: "The best found is {params}, where the {metric} is {value} on fresh battles; as written it is {before}."
fresh: "The check on fresh dice, {played}"
search: The search, on other dice
search_note: Values that fell behind were dropped early, so a figure from fewer battles may look better by chance.
before: "{metric}, as written"
tied: "These may be just as good: {params}."
chosen: chosen
cautions:
  not_monotone: "the figure both rises and falls along {subject}, so other values may meet the target too. A sweep shows the whole curve."
plot:
  search: The values tried, and the one chosen
  tried: values tried
  checked: chosen, on fresh dice
