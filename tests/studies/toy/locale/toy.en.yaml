page: extra HP
lead: "The extra HP changes the win rate by {gain} points."
title: Win rate by extra HP
bonus: Extra HP
win: Win rate
