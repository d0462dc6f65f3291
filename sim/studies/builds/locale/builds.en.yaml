page: the best and worst builds
with_rate: "{build} at {win}"
single:
  best: "By its {rate}, the best build found for {hero} is {builds}."
  worst: "The worst is {builds}."
tied:
  best: "By their {rate}, these builds for {hero} are tied for best: {builds}."
  worst: "These are tied for worst: {builds}."
own: "The scenario's own has {before}. The party's scripts played all {n} builds."
replaced: A Milestone replaces what is varied before any battle.
level: "The builds for {hero} are tied: none clearly beats another, and the {rate} runs from {least} to {most}."
trained:
  agree: Briefly trained heroes also do better with the best builds than with the worst.
  reversed: "Briefly trained heroes reverse that order: they do better with the builds that the scripts rank last."
  closed: Briefly trained heroes show no clear gap between the best builds and the worst.
  unsure: Briefly trained heroes neither confirm nor refute that order.
gaps: "The best builds differ from the worst by {script} when scripts play, and by {trained} when trained heroes do."
disagree:
  reversed: "The scripts misjudge these, which trained heroes put at the other end of the ranking: {builds}."
  closed: "For trained heroes these are not clearly different from the other end of the ranking: {builds}."
by: "{choice} by {size}"
strong: "Strong choices. With the scripts, these raise the {rate} above the average of their alternatives: {choices}."
weak: "Weak choices. With the scripts, these lower the {rate} below the average of their alternatives: {choices}."
pairs: "These pairs do clearly better together than their two parts would suggest: {pairs}."
no_pairs: No pair of choices was found to be strong only together.
no_difference: "Leaving one of these out changes the scripts' {rate} by less than {slight}: {choices}."
never_used: "The scripts never use these, so they add nothing here: {choices}."
alike: "The choice of {kinds} hardly matters: on average it changes the {rate} by less than {slight}."
overall: scripts win, all battles
held_out: scripts win, new battles
held_out_note: "The search did not see the new battles ({played})."
overall_note: The builds are ranked on all their battles. Those intervals are widened for the number of builds and for any timeouts, and builds are tied where they overlap.
gaps_table: The best builds less the worst, on the new battles, points
end: rank
rank: {best: best, worst: worst, tied_best: tied for best, tied_worst: tied for worst, tied: tied}
build: build
scripted: scripts win
by_trained: trained heroes win
confirmed: trained play
agreement: {agree: agrees, reversed: says the opposite, closed: closes the gap, unsure: cannot tell}
uses: "Each Mystery has {n} {n:use|uses} a day."
trained_note: Heroes were trained three times for each build at the very ends, and the intervals include the luck of that.
choices_table: What each choice is worth
mean: "win rate of its builds"
worth: "gain over its alternatives, points"
adds: "gain over having none, points"
verdict: {strong: strong, weak: weak, no_difference: no difference, never_used: never used}
choices_note: "A choice's builds are set against those with another choice of its kind, and against the same builds with nothing in its place. Every build played {played} with the scripts; the average build wins {average}. A choice is strong or weak if it clearly differs by over {slight}."
pairs_table: Pairs that are strong together
pair: pair
expected: expected from each apart
synergy: more than expected, points
pairs_note: Each pair was spotted on one half of the battles, and measured on the other.
kind: {weapon: weapon, mysteries: Mystery, archetype: archetype, techniques: technique, gear: gear, tricks: Trick}
archetype: {none: no archetype, mage: mage, trickster: trickster, fighter: fighter, medium: medium}
cautions:
  script_played: some trainings did not beat the script that they start from, so that script played in their place. A larger --training may help.
  too_easy: the average build nearly always wins, so this fight hardly tells builds apart. Try a harder one; `compose` finds some.
  too_hard: the average build nearly always loses, so this fight hardly tells builds apart. Try an easier one; `compose` finds some.
plot:
  ends: The best and the worst builds
  before: as written
