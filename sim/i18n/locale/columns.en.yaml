# The headings of columns, and the marks that every table may carry.
caution: "Caution: {text}"
shaky: "*\_Rests on a handful of events: play more battles before you trust the interval."
ability: ability
action: action
alias: also called
allowance: uses a day
band: d20
banked: banked
basis: basis
battles: battles
best_policy: best policy
campaigns: campaigns
cap: cap
case: case
chance: chance
change: change
choice: choice
cores: cores
count: how many
creature: creature
damage: damage dealt
day: day
difference: difference
done: carried out
down: out
downs: times out
any_down: a hero is out
effect: what it does
encounter: encounter
even: an even fight
figure: figure
fired: fired
first: first
gain: gain, points
growth: new uses go to
healing: healing
hero: hero
hp: HP
idle: left idle
kind: kind
knockouts: knock-outs
lasts: the reserve lasts
left: left over
level: level
line: line
lost: lost to the cap
median_day: median day
middle: middle 80%
milestone: milestone
monster: monster
mp: MP
mystery: Mystery
name: name
names: names
nearest: nearest count
no_defeat: no defeat
note: note
party_hp: party's HP left
path: path
old_value: was
new_value: now
phases: Phases
policy: policy
reached: campaigns that get there
reserve: reserve
reserve_spent: AP from the reserve
rolled: rolls a battle
running: still running
scenario: scenario
second: second
seconds: seconds
signature: signature
source: source
sp: SP
speed: Speed
spent: spent
start: at the start
taken: damage taken
technique: Time techniques
text: text
timeout: timeouts
title: title
turns: turns
turns_per_second: turns a second
uses: uses
value: value
verdict: verdict
why_not: why not
win: win rate
wins: wins so far
wins_gain: gain, wins
total_wins: wins in a campaign
with_growth: with growth
without_growth: without growth
worth: worth, points
