# The four presets. `asharena show ruleset standard` lists every key, also those left at their defaults here.
rulesets:
  standard:
    name: Standard
    description: Wander freely inside a movement region; watchers pair off and need a good look before they fire.
    turn:
      movement: region
      repeat_shares: [1, 0.5, 0.25, 0.125, 0.0625]
      repeat_accuracy: [1, 0.85, 0.7]
      carry_over: 0
      switch_time: 0.025
      stance_time: 0.64
      prone: true
      vault_height: 40
      drop_height: 80
      max_time: 120
      actions_draw_fire: true
    sight:
      spot_interval: 0.21333
      exposure_interval: 0.64
      trigger: loiter
      exposure_threshold: 0.5
      glimpse: 0.05
      range: 2000
      fov: 124
      flank: 240
      flank_chance: 0.25
      trap_range: 128
    reaction:
      automatic: true
      pairing: true
      counts: {free: 2, engaged: 1, suppressing: 0}
      snap_penalty: "off"
      reasons: [obligation, urgency, opportunity, unanswered]
      shooters: 1
      sustained: true
      per_activation: unlimited
      per_phase: unlimited
      min_chance: 0
      min_damage: 1
      reserve: 0
      reloads: phase_start
      elapsed: full
      pinning: none
      pin_cost: 16
      covering_fire: true
    fire:
      suppress_penalty: 0.3
      suppressed_penalty: 0.3
      burst: weapon
      urgent_range: 192
      reaction_accuracy: 0.6
      max_chance: 0.95
      far_accuracy: 0.1
      far_damage: 0.25
      retaliation: all
      support: {shooters: 2, distance: 192, accuracy: 0.6}
      evasion: false
    melee:
      model: blitz

  valkyria:
    extends: standard
    name: Valkyria
    description: Every step drains the gauge, a glimpse draws fire, aiming is safe, and unspent CP are kept.
    turn:
      movement: distance
      repeat_shares: [1, 0.667, 0.333, 0.0625]
      carry_over: 20
      switch_time: 0
      actions_draw_fire: false
    sight: {exposure_threshold: 0.05}
    reaction:
      pairing: false
      counts: {free: 0, engaged: 0}
      reasons: []
      reloads: activation_end
      pinning: per_burst
    fire: {suppress_penalty: 0, suppressed_penalty: 0, evasion: true, evaded_damage: 0.3}

  realistic:
    extends: standard
    name: Realistic
    description: Fire discipline. Watchers snap off early shots and keep a burst in reserve, and no reload is free.
    reaction:
      snap_penalty: 0.4
      shooters: trigger_time
      per_activation: 3
      reserve: 1
      reloads: never
    fire: {burst: exposure, retaliation: ranged_only}

  steel:
    extends: standard
    name: Steel
    description: Melee is fought in exchanges of pooled dice, and wounds replace health. One good blow ends a fight.
    melee: {model: steel}
