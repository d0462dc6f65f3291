page: the monsters by threat
hardest: "The hardest foe is {name}, of which {n} make an even fight"
easiest: "the easiest is {name}, which takes {n}"
hardest_tied: "No one monster is clearly the hardest: an even fight takes {names}"
easiest_tied: "none is clearly the easiest: it takes {names}"
with_count: "{n} of {name}"
alike: These battles cannot tell which of the monsters is harder.
one: "An even fight against {hardest} takes {few} of them."
all_fewer: A single one of any of these monsters is more than a match for the party.
all_more: None of these monsters makes an even fight in the numbers tried.
empty: No monster could be placed on this map.
undecided: No monster could be ranked, because too many battles time out.
fewer: "fewer than {n}"
more: "more than {n}"
monsters: How many of each monster make an even fight
note: A fight is even when the party wins half the time. The win rate is against the nearest count.
group: "the group “{members}”"
group_note: A group is counted whole, so 2 means twice each of its members.
worth: What the party loses without each of its parts, against its own foes
without: wins without it
kind: {hero: hero, technique: technique, item: item, mystery: Mystery}
cautions:
  better_without: "the party wins more without these: {subject}. That usually means the policy uses them badly, not that they do harm."
plot:
  monsters: "How hard each monster is: the fewer, the harder"
  even: how many make an even fight
  worth: What each part is worth
  lost: points of win rate lost without it
  part: part of the party
