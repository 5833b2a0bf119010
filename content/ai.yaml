# Worth is measured in points of health. `asharena show ai_level veteran` lists every weight.
ai_levels:
  recruit:
    extends: veteran
    name: Recruit
    description: Careless of cover, spreads its fire, and keeps to plain attacks.
    kill: 0
    focus: 0
    caution: 0.2
    threat: 0.03
    skills: false
    swordplay: plain
    blunders: 50%

  veteran:
    name: Veteran
    description: Weighs every route and shot, and plays to win.
    method: plan

  champion:
    extends: veteran
    name: Champion
    description: Plays its choices out before it makes them.
    method: search
    nodes: 36

  # Yardsticks, for measuring. They have no name, so the game does not offer them.
  random: {method: random, swordplay: random}
  rusher: {method: rush}
  dasher: {method: dash}
  camper: {method: plan, patience: 40%, skills: false}
  cutter: {method: plan, swordplay: plain}
