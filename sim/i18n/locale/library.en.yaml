kind: {battle: battle, campaign: campaign, pack: pack}
check:
  battle: "{name} is a sound battle: {heroes} {heroes:hero|heroes} against {foes} {foes:foe|foes}, on a map of {columns} by {rows}."
  campaign: "{name} is a sound campaign: {heroes} {heroes:hero|heroes}, {encounters} {encounters:encounter|encounters}, {days} {days:day|days}."
  pack: "{name} is a sound pack of {definitions} {definitions:definition|definitions}."
list:
  bundled: Bundled scenarios and packs
  overview: "Defined in {pack}"
  of_kind: "{pack}: {kind} ({n})"
  next: "Next: monstroboy list KIND, monstroboy show NAME, monstroboy report SCENARIO."
show:
  title: "{name}: {basis} ({place})"
  no_source: no source given
  odds: Its d20, each turn
  smart: It is smart, and follows its policy instead of a d20.
  only_moves: it has no attack, and only moves
saved: "Saved {path}"
new: "Made {files} in {folder}. Try:"
kept: "The old {path} is kept as {copy}"
csv:
  dates: "Excel would open {text} in this CSV file as a date."
  columns: A Russian Excel would open this CSV file as one column.
  instead: "For Excel, save it as {path}"
