# A key that ends in _in is used when the caution has a subject.
few_events: "these figures rest on a handful of events, so play more battles before you trust their intervals: {subject}."
timeouts: "more than 1% of the time a battle ran out of Phases. Such a battle is undecided, so no verdict counts it as won or lost. Look for a stalemate in a replay; if you set rules.max_phases, raise or remove it."
timeouts_in: "more than 1% of the time a battle ran out of Phases in: {subject}. Such a battle is undecided, so no verdict counts it as won or lost. Look for a stalemate in a replay; if you set rules.max_phases, raise or remove it."
as_written: the scenario as written
more_variants: "{variants}; and {n} more {n:variant|variants}"
undecided: "these are not ranked, because their even fight depends on the battles that timed out: {subject}."
target_error_missed: the battles allowed were too few for the target error. Allow more.
target_error_missed_in: "the battles allowed were too few for the target error in {subject} of the cells. Allow more."
skipped: "left out {subject}"
empty_cells: "cells in which a side has nobody were skipped: {subject}."
replaced_at_start: "a Milestone replaces what is varied before any battle, so the figures cannot show its worth: {subject}. Vary the Milestone's reward instead."
replaced_later: "a Milestone replaces what is varied, so the figures show its worth only until then: {subject}."
hidden_setting: "these settings change nothing that was played, as a later setting, an axis or a creature's own value hides them, or nothing here uses them: {subject}."
script_played: training did not beat the script on battles that it had not seen, so the script played. A larger training budget may help (--training, or policies.trained.training).
script_played_in: "training did not beat the script on battles that it had not seen, so the script played for: {subject}. A larger training budget may help (--training, or policies.trained.training)."
foes_scripted: some foes here are trained, but in the figures that scripts played they too followed their scripts.
one_training: each variant was trained once, so the intervals leave out the luck of training, which is often about a point, and far more after a brief training. `compare` of two scenarios includes it.
invented_techniques: "this rests in part on Time techniques that are invented, not the author's: {subject}."
invented_mysteries: "these Mysteries work in an invented way, not the author's: {subject}."
adapted_techniques: "these Time techniques are the author's only in part, and the rest is simplified or ours: {subject}."
adapted_mysteries: "these Mysteries are the author's only in part, and the rest is simplified or ours: {subject}."
never_used: "these abilities were never used, so the figures do not show what they are worth: {subject}. {advice}"
unused:
  group: "{abilities}, most likely because {reason}"
  partly: "{who}, in {idle} of {n} variants"
  train: Try --policy trained, or write a policy line for them; `run --by line` shows what stops each line.
  look: "`run --by line,band` shows what stops each line."
  reason:
    not_chosen: for the trained player it was never possible, or never the best action
    no_line: no policy line or d20 band calls for it
    never_read: earlier lines always came first
    no_trigger: nothing set it off
    lacks: it was not in hand, or had no uses
    no_ca: the CA had gone on something else
    cannot_pay: it could not be paid for
    no_target: it had no target
    condition: the condition of its line was false
    no_change: it would have changed nothing
    out_of_reach: its target was out of reach
    forbidden: it was forbidden
