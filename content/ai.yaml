ai_levels:
  recruit: {name: Recruit, description: Means well., method: random}
  veteran: {name: Veteran, description: Plays to win., method: random}
  random: {method: random}
