page: what the techniques should cost
player:
  trained: trained play
  unlearnt: "a script, which training did not beat"
  script: "the script “{name}”"
  own: the party's own script
found: "Judged by {player}, {found}."
none: "Judged by {player}, no technique is clearly too cheap or too dear."
is:
  too_cheap: "{name} is too cheap"
  too_dear: "{name} is too dear"
  never_taken: "{name} is not taken at any price"
at_its_price:
  uses: "At its price of {price}, {name} is used {uses} times a battle."
  combat_actions: "At its price of {price}, {hero} spends {share} of all Combat Actions on {name}."
  actions: "At its price of {price}, {name} is {share} of all that {hero} does."
bound:
  never_taken: "Even at the lowest price {name} is hardly used, so look at what it does rather than at its cost."
  crowds_up_to: "At {price} or less, {name} is too cheap: it takes over {crowding:.0%} of a hero's actions."
  no_crowds_up_to: "No price tried makes {name} so cheap that it clearly takes over {crowding:.0%} of a hero's actions."
  unused_from: "From {price} it is too dear: it is used less than once in {battles} battles."
  no_unused_from: No price tried clearly puts it out of use.
worth: "With {player}, having it at today's price changes the {rate} by {worth}."
no_gain: "With {player}, these are used but bring no clear gain in wins or HP: {names}."
no_worth: To learn what a technique is worth to trained heroes, name that one alone. They are then trained without it too.
unclear: "The battles played cannot tell whether these are priced well: {names}."
script_differs: "With {player} the picture differs, which says more about that script than about the prices: {found}."
by_script:
  too_cheap: "{name} takes most of a hero's actions"
  too_dear: "{name} goes unused at its price"
  never_taken: "{name} goes unused at any price"
  in_use: "{name} is in ordinary use"
title: "At the written prices, judged by {player}, in {played} for each price"
ladder: "{name} at each price, judged by {player}"
note: "The share is of the actions of the hero who leans on it most; of Combat Actions only, if it takes one. Its worth is the gain in the {rate}, and in the party's HP at the end, over having it priced out of reach. By this simulator's own thresholds, it is too cheap at a share over {crowding:.0%}, and too dear if taken less than once in {battles} battles. The verdicts allow for the number of figures tested, so an interval just past a threshold may not be enough."
carried: The player was trained at the written prices, so the verdicts are its own. At other prices it keeps its habits of saving, which blurs the two bounds; --retrain trains it at each.
price_in: "price, {unit}"
as_written: as written
stood_in: the script won more, so it played
use: {crowds_out: takes most actions, unused: unused}
verdict: {too_cheap: TOO CHEAP, too_dear: TOO DEAR, never_taken: NEVER TAKEN, in_use: in use, unclear: not clear}
column:
  technique: technique
  price: price
  uses: uses a battle
  share: share of actions
  hp: "worth, HP"
  crowds_up_to: too cheap up to
  unused_from: too dear from
  verdict: verdict
cautions:
  script_only: only a script played, and its own lines decide what it takes, so these are facts about the script as much as about the prices.
  scripted_reactions: "even a trained hero reacts whenever its script says so, so the use of these is the script's choice: {subject}."
  foes_know: "some foes know these too and pay the same price, so the worth is what the party gains less what they do: {subject}."
  better_without: "the party wins clearly more with these priced out of reach, so this player uses them badly: {subject}."
plot:
  uses: "{name}: how often it is used"
  share: "{name}: its share of actions"
  worth: "{name}: what it is worth"
