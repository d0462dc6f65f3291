battle: "The party wins {own} of battles by its scripts, and {trained} once trained for this fight."
own: "{own}"
range: "{own} by its scripts and {trained} once trained"
hardest: "Of the fights as the campaign meets them, the party wins least often in {name}: {rates}."
as_hard: "These may be just as hard: {names}."
mode: {own: by its scripts, trained: once trained, full_reserve: "by its scripts, with a full reserve"}
whole: "The share of campaigns that the party gets through with no defeat is {rates}."
against_fresh: "In a campaign the party comes to a fight with its wounds, its reserve and its grown Mysteries, and a fresh party has none of them. That shows most in {name}: the scripts win {met} in the campaign, and {fresh} with a fresh party."
title: Each encounter, as the campaign meets it
how:
  own: "win rate, {played}"
  trained: "once trained, {played}"
no_defeat: all, with no defeat
note: The party brings its wounds, its reserve and its grown Mysteries. Only campaigns that got this far fight it.
empty:
  battle:
    forever: The fight starts with an empty reserve. A reserve never expires, so a party that has fought before may bring one.
    day: The fight starts with an empty reserve. A reserve lasts all day, so a party that has fought that day may bring one.
  campaign:
    forever: The campaign's first fight starts with an empty reserve, and so does every fight of a fresh party. A reserve never expires, so the later fights get what was left.
    day: Each day's first fight starts with an empty reserve, and so does every fight of a fresh party. The day's later fights get what was left.
full: "With a full reserve of {cap} AP its scripts win {full}, against {empty}."
full_in: "A full reserve of {cap} AP adds the most to a fresh party in {name}: {full} against {empty}."
with_full: with a full reserve
plot:
  by_skill: Who wins, by how the party plays
  each: Who wins each encounter
  own: as written
  met: as the campaign meets it
  trained: once trained
  fresh: fresh party
