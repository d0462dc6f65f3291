first: To the start (Home)
phase_back: A Phase back (Shift+←)
back: An action back (←)
play: Play or pause (Space)
next: An action on (→)
phase_next: A Phase on (Shift+→)
last: To the end (End)
slider: Step of the battle
before: Before the battle
step: step
whole: Whole map
map: The battlefield
log: The battle's log
keys: "← → an action · Shift+← → a Phase · Space plays · click a line of the log to go there · point at an underlined name, a token or terrain to see what it does"
why: Why
ends: "{actor} ends the turn"
shared: under an ally's aura
leader: the strongest foe
review:
  graph: The party's chance of winning, step by step
  battle: winning
  campaign: no further defeat in the campaign
  judge:
    coach: "The chance of {what} if trained play took over: its estimate, calibrated on {n} {n:position|positions} played out."
    own: "The chance of {what}, by the trained party's own estimate."
    none: Training found no better play than these scripts, so there is no judge to give chances or mark mistakes.
  swing: "Turning point: the chance goes from {before} to {after} between two of the party's decisions."
  around: "{swing} Meanwhile: {what}."
  mistake: "Mistake by {hero}: {did}. Trained play from there wins {after_script}. Better: {instead}, and it wins {after_trained}. Each was played out {n} {n:time|times}."
  key: {swing: turning point, mistake: mistake}
reserve: reserve
auras: auras
no_script: The viewer needs JavaScript.
