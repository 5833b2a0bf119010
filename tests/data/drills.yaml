# Short scripted battles whose outcome can be worked out by hand from the rules. tests/cli/test_drills.py states each
# outcome. No weapon here does damage, so every script runs to its end.

weapons:
  drill_repeater:
    kind: ranged
    damage: 0
    accuracy: 0.8
    magazine: 10
    burst: 1
    rate: 2       # two rounds a second
    reload: 4     # four seconds
    aim_time: 0
    range: {min: 0, effective: 1000, max: 1500}
  drill_bow: {extends: drill_repeater, magazine: 1, reload: 3}
  drill_musket: {extends: drill_repeater, magazine: 1, reload: 8}

classes:
  drill_soldier: {health: 100, movement: 1200, weapon: drill_repeater}

rulesets:
  drill_pin: {extends: standard, sight: {trigger: pin}}
  drill_queue: {extends: standard, reaction: {pairing: false, sustained: false}}

maps:
  drill_field: {size: [2048, 2048]}
  drill_wall:
    extends: drill_field
    solids:
      - {shape: box, at: [440, 560], size: [800, 16, 120]}   # higher than a head, and longer than the run

scenarios:
  # A run of 480 units across open ground, in front of one sentry.
  drill_open_run:
    map: drill_field
    ruleset: standard
    phase_limit: 10
    sides:
      blue:
        command_points: 6
        units:
          - {id: runner, class: drill_soldier, at: [200, 500], facing: east}
      red:
        command_points: 6
        units:
          - {id: sentry, class: drill_soldier, at: [440, 1100], facing: south}
    script:
      - activate: runner
      - move: {to: [680, 500], gait: run}
      - end_activation

  # The same run with a wall between the two.
  drill_behind_wall: {extends: drill_open_run, map: drill_wall}

  # Standing in the open for two exposure intervals.
  drill_loiter:
    extends: drill_open_run
    script: [{activate: runner}, {wait: 1.28}, end_activation]

  # The same wait when only distance brings a test.
  drill_pin_wait: {extends: drill_loiter, ruleset: drill_pin}

  # A sprint of 490 units when only distance brings a test.
  drill_pin_sprint:
    extends: drill_open_run
    ruleset: drill_pin
    script: [{activate: runner}, {move: {to: [690, 500], gait: sprint}}, end_activation]

  # Three unpaired watchers whose weapons have different anti-reaction ratings.
  drill_queue:
    extends: drill_open_run
    ruleset: drill_queue
    sides:
      red:
        units:
          - {id: musket, class: drill_soldier, weapon: drill_musket, at: [440, 1000], facing: south}
          - {id: bow, class: drill_soldier, weapon: drill_bow, at: [140, 1100], facing: south}
          - {id: repeater, class: drill_soldier, at: [740, 1200], facing: south}

  # One unit activated three times in a phase.
  drill_repeat:
    extends: drill_open_run
    script:
      - activate: runner
      - end_activation
      - activate: runner
      - end_activation
      - activate: runner
      - end_activation
