page: who wins
lead: "In {played} the party wins {win} and loses {loss}; a battle lasts {phases} {mean:Phase|Phases}."
never_lost: "In {played} the party never lost: it wins {win} and loses {loss}; a battle lasts {phases} {mean:Phase|Phases}."
never_won: "In {played} the party never won: it wins {win} and loses {loss}; a battle lasts {phases} {mean:Phase|Phases}."
encounters: "Of {n} encounters, a fresh party finds {hardest} the hardest, winning {low}, and {easiest} the easiest, winning {high}."
close: "A fresh party wins from {low} to {high} of the {n} encounters' battles, too close to tell which is the hardest."
tied: "Over {n} encounters a fresh party wins from {low} to {high}. Hardest, as far as these battles can tell: {hardest}; easiest: {easiest}."
alike: "A fresh party wins {win} in each of the {n} encounters."
timeouts: "Time runs out in {timeout}."
figures: The battle
heroes: The heroes at the battle's end
each: Each encounter, with a fresh party
last_milestone: after the Milestone
skill: From novice to expert play
plot:
  outcomes: Who wins
  phases: How long a battle lasts
  hp: What the party has left
  heroes: Who is out when the battle ends
  mean: "mean {value:.1f}"
  win: Who wins with a fresh party
