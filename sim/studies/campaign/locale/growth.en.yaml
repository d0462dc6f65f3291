lead:
  more: "Growth raises the share of battles won by {gain}, from {without} with no growth to {win}."
  less: "Growth lowers the share of battles won by {gain}, from {without} with no growth to {win}."
  same: "Growth has no clear effect on the share of battles won: {without} with no growth and {win} with it. The difference is at most {bound}."
  paying: "More uses clearly pay in these Mysteries, the largest gain first: {names}."
won:
  continuing: “Battles won” counts every battle of the campaign, with the party playing on after a defeat.
  planned: "Here “battles won” counts the battles planned from day {day} on, and one that was never reached is lost."
kinds:
  both: "Of the two kinds of growth, more uses are worth {uses} and more Mysteries {mysteries}, each when the other is kept."
  uses: No new Mystery opens in this campaign, so all of its growth is more uses.
  mysteries: Wins bring no uses in this campaign, so all of its growth is more Mysteries.
uses:
  harms: "The scripts win less often with more uses of: {names}."
  chance: "Raising these to the cap seems to matter, but among so many Mysteries that may be chance: {names}."
  unclear: "Raising these to the cap shows no clear gain, at most {bound} each: {names}."
  unspent: "The scripts never used these, so their worth is unknown: {names}."
placing:
  better: "Scripts do clearly better if the uses that wins bring go elsewhere ({where})."
  chance: "These ways of placing the uses that wins bring did better than the one written, but among so many that may be chance ({where})."
  together: all the heroes' changes at once
  none: No way tried of placing the uses that wins bring was clearly better than the one written.
  title: Where each hero should put the uses that wins bring
  first: "{name} first"
  spread: the Mystery with the fewest
  most_used: the most used Mystery
  as_written: as written
  party: all of them at once
  note: "Each was the best tried on other campaigns. The gains are over growth as written, by script, in {played}."
idle:
  party: "New uses lie idle from day {day}: those won from then on are spent on under {seldom} of the later days with a battle."
  never: "New uses do not lie idle: even the last are spent on {spent} of the later days with a battle."
  some: "New uses lie idle only for {heroes}: they are spent on under {seldom} of the later days with a battle. The party as a whole spends even its last on {spent} of them."
  note: "New uses lie idle from the day after which all are spent on under {seldom} of the later days with a battle. A dash means never."
  or_later: "{day} ({low} or later)"
  at_least: "{day} or later"
  heroes: "That day differs for some heroes: {heroes}."
  hero: "{hero} from day {day}"
  capped: "In a typical campaign every Mystery is at its cap by day {day}, and later wins bring no uses."
cap:
  rates: "With {cap} {cap:use|uses} a day of every Mystery, scripts win {capped} of all battles, against {start} with the starting uses."
  rates_all_open: "With {cap} {cap:use|uses} a day of every Mystery, those that open later included, scripts win {capped} of all battles, against {start} with the starting uses."
  trivial: "That makes the fights trivial: each was won at least {sure} of the time, unlike with the starting uses{where}."
  already: "The fights are trivial either way: each was won at least {sure} of the time."
  nearly: "That makes the fights nearly trivial: the win rate fell just short of {sure}{where}."
  in_doubt: "That does not make the fights trivial: the win rate stays under {sure}{where}."
  few: These campaigns are too few to tell whether that makes the fights trivial, so play more.
  where: " in {names}"
  title: "The share of battles won by script with no growth, in {played}"
  all: all battles
worths: "Having a Mystery, and having more uses of it: the gain in battles won, points"
still: "By script, in {played} with no growth that go on after a defeat. Every other Mystery has its starting uses."
next: What each next use is worth, in those campaigns with no growth
hardly: "Uses that show no gain and are spent on under {share} of days are left out."
column:
  start: uses at the start
  growth: "from those to {cap} a day"
  idle_from: idle from day
  last_day: last day measured
  last_spent: later days on which that day's are spent
  first: the first use
  second: the second use
  rest: "uses 2 to {cap} together"
  spent: "spent a day, of {cap}"
  with_start: starting uses
  with_capped: "{cap} a day of each"
  with_all_open: and of those that open later
  wins_gain: battles won, points
  gain: no defeat, points
  use: use
  each: battles won, points for each use
  more_spent: times spent a day
plot:
  worths: What raising a Mystery to the cap is worth
  points: gain in battles won, points
  next: What the next use is worth
  use: daily use
  idle: Are the new uses spent?
  won_on: day on which they were won
  spent: share of later days on which they are spent
  seldom: below this they lie idle
  party: whole party
