page: what the Time reserve is worth
higher: "A reserve of up to {cap} AP raises the {rate} by {gain}, from {before} {against} to {after}, {policies}."
lower: "A reserve of up to {cap} AP lowers the {rate} by {gain}, from {before} {against} to {after}, {policies}."
no_difference: "A reserve of up to {cap} AP has no clear effect on the {rate}: {before} {against} and {after} with it, {policies}. These battles show only that it makes no difference larger than {bound}."
one_cap: "With a reserve of up to {cap} AP the {rate} is {after}, {policies}; give a second cap to see what the reserve is worth."
no_time_technique: "Nobody in this party knows a Time technique, so the reserve plays no part; the {rate} is {after}, {policies}."
reserve_unused: "The reserve was never spent, so its worth is unknown; the {rate} is {after}, {policies}."
no_cap: with no reserve
tried: "playing the best of the policies tried ({names})"
tried_one: "playing the one policy tried ({names})"
trained: when the party is trained for each case
beside: "To scripts it is worth {gain}, {policies}."
by: {trained: once trained, script: by script, tried: under the policies tried}
with: "{figure} {player}"
payable:
  by_reserve: "These Time techniques can be paid for at a cap of {cap}, but not at {low}: {names}."
  by_turn: "These need no reserve: {names}."
  sometimes: "These usually need a cap above {low}, but were sometimes paid for at {low} too, as a reaction can be on the hero's own turn: {names}."
  anyway: "These can be paid for at a cap of {low} too: {names}."
  never: "These cost more than a turn's AP and a full reserve together: {names}."
  all: Not one can be paid for without banking, so the reserve's worth is the worth of having Time techniques at all.
without_invented: "Without the invented techniques ({names}) the reserve is worth {gains}."
all_invented: "All of the party's Time techniques are invented ({names}), so none of this worth rests on a published one."
punch:
  ratio: "A banked AP is worth {ratio} times as much as one spent on a punch."
  more: A banked AP is worth more than one spent on a punch.
  less: A banked AP is worth less than one spent on a punch.
  alike: "Banking spare AP and punching with them differ by at most {bound}."
  measured: "When scripts let their spare AP go to waste, the {rate} is {wasted}. Punching with those AP changes it by {punched}, and banking them by {banked}."
enough:
  found: "Of the caps up to {top}, the smallest found to keep {part} of the reserve's worth {player} is {cap}."
  kept: "Checked on new dice, it kept {kept} of the worth of the best cap tried, {best}."
  unconfirmed: On new dice that worth was too small to measure, so play more before you rely on this.
above:
  more: "Raising the cap from {cap} to {top} adds {gain} {player}."
  less: "Raising the cap from {cap} to {top} loses {gain} {player}."
  same: "Raising the cap from {cap} to {top} has no clear effect {player}: at most {bound} either way."
margin:
  more: "With the reserve, the foes' HP could change by {more} and the party would win as often as it does with no reserve: {win} {player}."
  moved: "The fight as written is in too little doubt to show this, so it starts from foes with {size} of their HP."
players:
  title: "The {rate}, by who plays"
  player: who plays
  trained: trained heroes
  script: the best script
  published: gain without invented techniques
  margin: foes' HP that it makes up for
prices:
  title: What the Time techniques cost
  cost: cost, AP
  in_hand: AP in hand
  least_cap: least cap that pays
  at_low: "can be paid for at a cap of {cap}"
  payable: {anyway: "yes", sometimes: sometimes, by_reserve: "no", never: "no"}
  note: A hero has its Speed in AP on its own turn, and none for a reaction on another's.
caps: "By cap, {played} each"
at: "at a cap of {cap}"
figures:
  title: The other figures behind the findings
  wasted: "{rate} when spare AP go to waste"
  punched: gain from punching with them, points
  banked: gain from banking them, points
  advantage: banking less punching, points
  ratio: banking's gain divided by punching's
  kept: "share of the worth at a cap of {best} that {cap} keeps, on new dice"
  above: "gain from a cap of {top} over {cap}, points"
  margin: "{rate} at which the foes' HP are compared, {player}"
ledger:
  battles: "The reserve's ledger at a cap of {cap}, in AP a battle"
  campaigns: "The reserve's ledger at a cap of {cap}, in AP a campaign"
worths: Where the reserve's worth lies
worths_note: The part of the gain that goes when these are taken away. The parts need not add up to it.
of_hero: "all of {name}'s"
start:
  title: One more AP at the start, for each hero who banks
  gain: "gain in the {rate}, points"
  hp_saved: party's HP saved
  hp_gain: the same gain for one more HP instead
  in_hp: worth of that AP, in HP
  once: The AP is given once, on the first day, while one more HP would serve every day, so the two are not compared. Pick a fight with --encounter for that.
  unknown: too small to measure
carrying: Carrying the reserve between battles
daily: "The battle is fought once a day for {n} {n:day|days}."
lasts: {battle: one battle, day: one day, forever: until spent}
second_opinion: "Second opinion: the {rate} of the lookahead policy"
cautions:
  training_unfinished: "the party was still learning when its budget of {subject} million imagined actions ran out. A larger one (--training) may move the trained figure by more than its interval."
  trained_once: the party was trained once for each case, so the interval leaves out the luck of training. `reserve` trains three times, unless told otherwise.
  no_time_technique: only a hero who knows a Time technique can bank AP. Give one to a hero to measure the reserve.
  reserve_unused: this is a fact about the policies, not about the reserve. Try one that saves for a Time technique.
  reserve_starts_full: every reserve starts full, so one more AP at the start could not be measured.
  foes_bank: "the cap holds for these foes too, who also bank, so the figures are what the reserve does for the party less what it does for them: {subject}."
  best_ignores_reserve: "the best policy ({subject}) never spent from the reserve, though another did."
  hero_never_spent: "under no policy tried did these heroes spend from their reserve, so its worth to them is unknown: {subject}."
  technique_never_used: "no policy tried ever used these Time techniques, so their worth is unknown: {subject}."
plot:
  reserve: What the reserve is worth
  policies: Each policy at each cap
  cap: reserve cap, AP
  best: "best script: {policy}"
  trained: trained
  ledger: "Where spare AP go, at a cap of {cap}"
  ap: {battles: AP a battle, campaigns: AP a campaign}
