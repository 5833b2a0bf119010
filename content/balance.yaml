# What `asharena check --balance` holds the built-in content to.
expectations:
  fair_opening:
    description: Neither moving first nor moving second decides a battle of equals.
    scenario: mirror
    rulesets: &presets [standard, valkyria, realistic]
    battles: 1000
    measure: opener_wins
    at_least: 45%
    at_most: 55%
  reaction_fire_matters:
    description: Reaction fire punishes a careless route, but attacks decide the battle.
    scenario: mirror
    rulesets: *presets
    battles: 1000
    measure: reaction_share
    at_least: 15%
    at_most: 40%
  presets_differ:
    description: Each preset plays in its own way.
    scenario: mirror
    rulesets: *presets
    battles: 1000
    differ_in: [reaction_share, melee_share, phases, pace]

  every_class_fits:
    description: No class wins or loses the battle by joining a squad.
    scenario: mirror
    guests: &classes
      [skirmisher, sharpshooter, pirate_captain, knight, armsman, bowman, huscarl, gestir, halvlik, slavus, samnian, flammite, dimochai]
    battles: 1000
    measure: guest_wins
    at_least: 40%
    at_most: 60%
  every_class_has_a_job:
    description: Each class beats all the others at what it is for.
    scenario: mirror
    guests: *classes
    battles: 1000
    leads:
      skirmisher: reactions
      sharpshooter: range
      pirate_captain: friends_helped
      knight: decoyed
      armsman: reaction_damage
      bowman: enemies_hindered
      huscarl: blow_damage
      gestir: thrown_damage
      halvlik: reaction_share
      slavus: healing
      samnian: survival
      flammite: other_damage
      dimochai: longest_move

  skirmish_is_open: &open
    description: Either side can win.
    scenario: skirmish
    battles: 200
    measure: wins.blue
    at_least: 30%
    at_most: 70%
  arena_is_open: {<<: *open, scenario: arena}
  ford_is_open: {<<: *open, scenario: ford}
  forest_is_open: {<<: *open, scenario: forest}
  harbour_is_open: {<<: *open, scenario: harbour}
  hill_fort_is_open: {<<: *open, scenario: hill_fort}
  last_stand_is_open: {<<: *open, scenario: last_stand}
  market_is_open: {<<: *open, scenario: market}
  rooftops_is_open: {<<: *open, scenario: rooftops}
  viaduct_is_open: {<<: *open, scenario: viaduct}
  night_raid_is_open: {<<: *open, scenario: night_raid}

  cover_pays: &pays
    description: Low cover cuts reaction damage by a quarter.
    drill: behind_cover
    against: in_the_open
    rulesets: *presets
    battles: 1000
    measure: damage
    at_most: 75%
  a_shield_pays: {<<: *pays, description: A raised shield cuts it by a quarter., drill: behind_a_shield}
  sprinting_pays: {<<: *pays, description: Sprinting cuts it by a quarter., drill: at_a_sprint}
  a_flank_pays: {<<: *pays, description: Coming from the flank cuts it by a quarter., drill: from_the_flank}
  bait_pays: {<<: *pays, description: Drawing fire with a knight cuts it by a quarter., drill: after_bait}

drills:
  in_the_open:
    description: A slanting run of 500 units toward three watchers.
    watchers:
      - {id: skirmisher, class: skirmisher, at: [924, 1200], facing: south}
      - {id: bowman, class: bowman, at: [1024, 1240], facing: south}
      - {id: armsman, class: armsman, at: [1124, 1200], facing: south}
    mover: {id: mover, class: samnian, at: [700, 480], facing: 40, to: [1020, 860]}
  behind_cover:
    extends: in_the_open
    description: The same run, along a low wall.
    walls:
      - {points: [[660, 480], [1010, 895], [1100, 895]], height: 38}
  behind_a_shield:
    extends: in_the_open
    description: The same way, walked behind a raised shield.
    mover: {shield_raised: true}
  at_a_sprint:
    extends: in_the_open
    description: The same way, at a sprint.
    mover: {gait: sprint}
  from_the_flank:
    extends: in_the_open
    description: The same run, but at the watchers' flank.
    watchers:
      - {id: skirmisher, class: skirmisher, at: [924, 1200], facing: 80}
      - {id: bowman, class: bowman, at: [1024, 1240], facing: 80}
      - {id: armsman, class: armsman, at: [1124, 1200], facing: 80}
  after_bait:
    extends: in_the_open
    description: The same run, after a knight has run out before the watchers.
    bait: {id: bait, class: knight, at: [1300, 700], facing: north, to: [1400, 1300]}
