outcome: outcome
points: percentage points
top: "{title}\n(top {shown} of {n})"
target: "target {target}"
of_battles: share of battles
