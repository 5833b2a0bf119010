# Statuses last for `phases` of either side, the present one included: 2 runs to the end of the enemy's phase.
statuses:
  burning: {name: Burning, description: Loses health as its phase begins., harmful: true, phases: 4, damage: 8,
            glows: true}
  splintered: {name: Splintered shield, description: Its shield gives no cover., harmful: true, needs_shield: true, phases: 4,
               modifiers: {shield: 0}}
  hobbled: {name: Hobbled, description: Half its movement., harmful: true, modifiers: {movement: 0.5}}
  cowed: {name: Cowed, description: Keeps its head down and hits less often., harmful: true, modifiers: {accuracy: 0.8}}
  dazed: {name: Dazed, description: Slow to aim and easy to dodge., harmful: true, modifiers: {accuracy: 0.6, aim_time: 2}}
  marked: {name: Marked, description: Much easier to hit., harmful: true, phases: 1, modifiers: {hit: 1.35}}
  warded: {name: Warded, description: Half hidden from every side., modifiers: {ward: 50%}}
  braced: {name: Braced, description: Takes less from every hit., modifiers: {armour: 9}}
  challenging: {name: Challenging, description: Draws watchers from its friends., modifiers: {aggro: 3, armour: 6}}
  inspired: {name: Inspired, description: Hits more often., phases: 1, modifiers: {accuracy: 1.25}}
  emboldened: {name: Emboldened, description: Hits harder., phases: 3, modifiers: {damage: 1.2}}
  alert: {name: Alert, description: Reacts sooner and surer., modifiers: {reaction_accuracy: 1.5, aim_time: 0.5}}
  elusive: {name: Elusive, description: Hard to hit., modifiers: {hit: 0.6}}
  furious: {name: Furious, description: Hits harder and guards less., phases: 3, modifiers: {damage: 1.3, armour: -2}}
  hastened: {name: Hastened, description: More movement., phases: 1, modifiers: {movement: 1.4}}

skills:
  # Skirmisher
  empty_the_hopper:
    name: Empty the hopper
    description: Three more bolts, a little wilder.
    target: enemy
    share: 30%
    cooldown: 2
    effects: [{strike: {weapon: ranged, rounds: 3, accuracy: 0.85}}]
  light_feet:
    name: Light feet
    description: Run on, and be hard to hit until the side's next phase.
    share: 0
    stamina: 45
    cooldown: 2
    wind_up: 0
    effects: [{movement: 350, status: elusive}]
  # Sharpshooter
  steady_shot:
    name: Steady shot
    description: A slow, sure ball that leaves no time for an answer.
    target: enemy
    share: 55%
    wind_up: 1.9
    effects: [{strike: {weapon: ranged, accuracy: 1.3, damage: 1.1, answered: false}}]
  quick_load:
    name: Quick load
    description: Shoot, and have the next ball down at once.
    target: enemy
    share: 30%
    stamina: 45
    cooldown: 2
    wind_up: 1.28
    effects: [{strike: {weapon: ranged}}, {who: self, reload: true}]
  # Pirate captain
  keg:
    name: Powder keg
    description: Lob a keg that hurts everyone near it and flattens wooden cover.
    target: ground
    share: 30%
    cooldown: 4
    wind_up: 0.96
    effects: [{throw: powder_keg}]
  heave_to:
    name: With me!
    description: Friends nearby move farther this phase, and hit harder through the next.
    share: 0
    cooldown: 2
    radius: 640
    through_solids: true
    effects: [{status: emboldened}, {status: hastened}]
  # Knight
  challenge:
    name: Challenge
    description: Draw three more watchers, and shrug off part of each hit.
    share: 15%
    wind_up: 0.3
    effects: [{status: challenging}]
  shield_bash:
    name: Shield bash
    description: A blow that dazes, and cannot be countered.
    target: enemy
    share: 15%
    stamina: 30
    wind_up: 0.3
    effects: [{strike: {weapon: melee, damage: 0.85, inflicts: dazed, answered: false}}]
  # Armsman
  hold_the_line:
    name: Hold the line
    description: Friends nearby react sooner and surer in the enemy's phase.
    share: 15%
    radius: 320
    through_solids: true
    effects: [{status: alert}]
  bodkin:
    name: Bodkin
    description: A heavy bolt that ignores armour.
    target: enemy
    share: 30%
    cooldown: 2
    wind_up: 0.96
    effects: [{strike: {weapon: ranged, damage: 1.25, pierce: 10}}]
  # Bowman
  pinning_arrow:
    name: Pinning arrow
    description: A hit halves the target's movement in its next phase.
    target: enemy
    share: 30%
    wind_up: 0.8
    effects: [{strike: {weapon: ranged, inflicts: hobbled}}]
  arrow_rain:
    name: Arrow rain
    description: Arrows fall on everyone in a circle, behind cover too, but not under a roof.
    target: ground
    range: 1000
    radius: 128
    through_solids: true
    from_above: true
    affects: all
    share: 55%
    cooldown: 2
    wind_up: 1.28
    effects: [{damage: 18}]
  # Huscarl
  whirl:
    name: Whirl
    description: Strike every enemy in reach. Nobody counters.
    radius: 144
    affects: enemies
    share: 15%
    stamina: 45
    wind_up: 0.55
    effects: [{strike: {weapon: melee, damage: 0.9, answered: false}}]
  fury:
    name: Fury
    description: Hit harder through the side's next phase, at some cost in armour.
    share: 0
    cooldown: 3
    wind_up: 0.3
    effects: [{status: furious, stamina: 45}]
  # Gestir
  skewer:
    name: Skewer
    description: A thrust that goes through armour and hobbles.
    target: enemy
    share: 15%
    stamina: 30
    wind_up: 0.45
    effects: [{strike: {weapon: melee, pierce: 8, damage: 1.1, inflicts: hobbled}}]
  shield_wall:
    name: Shield wall
    description: Friends close by take less from every hit in the enemy's phase.
    share: 15%
    radius: 224
    effects: [{status: braced}]
  # Halvlik
  mark_prey:
    name: Mark prey
    description: A hit makes the target much easier to hit this phase.
    target: enemy
    share: 30%
    effects: [{strike: {weapon: ranged, inflicts: marked}}]
  lie_in_wait:
    name: Lie in wait
    description: Be hard to hit, and quick to react, in the enemy's phase.
    share: 15%
    wind_up: 0.3
    effects: [{status: elusive}, {status: alert}]
  # Slavus
  bind_wounds:
    name: Bind wounds
    description: Heal a friend, and put out fires.
    target: friend
    range: 160
    share: 15%
    cooldown: 1
    wind_up: 1.28
    effects: [{heal: 48, cure: true}]
  ward:
    name: Ward
    description: A friend, and those beside it, are half hidden until the side's next phase.
    target: friend
    range: 800
    radius: 192
    through_solids: true
    share: 0
    cooldown: 1
    effects: [{status: warded}]
  # Samnian
  dig_in:
    name: Dig in
    description: Catch your breath, and take less from every hit in the enemy's phase.
    share: 0
    cooldown: 2
    effects: [{heal: 10, status: braced}]
  under_the_guard:
    name: Under the guard
    description: Three quick stabs.
    target: enemy
    share: 15%
    stamina: 45
    wind_up: 0.4
    effects: [{strike: {weapon: melee, rounds: 1, damage: 0.85}}]
  # Flammite
  breathe_fire:
    name: Breathe fire
    description: Scorch everyone in a small circle nearby.
    target: ground
    range: 224
    radius: 72
    affects: all
    share: 15%
    cooldown: 2
    effects: [{damage: 30, status: burning}]
  skull_ringer:
    name: Skull ringer
    description: A hard blow that dazes.
    target: enemy
    share: 15%
    stamina: 45
    wind_up: 0.55
    effects: [{strike: {weapon: melee, damage: 1.15, inflicts: dazed}}]
  # Dimochai
  flurry:
    name: Flurry
    description: One more cut than anyone expects.
    target: enemy
    share: 15%
    stamina: 45
    cooldown: 2
    wind_up: 0.45
    effects: [{strike: {weapon: melee, rounds: 1}}]
  blade_dance:
    name: Blade dance
    description: Strike, then slip away, hard to hit.
    target: enemy
    share: 0
    stamina: 30
    cooldown: 2
    wind_up: 0.3
    effects: [{strike: {weapon: melee, damage: 0.9}}, {who: self, status: elusive, movement: 250}]

traits:
  lone_wolf:
    name: Lone wolf
    description: Hits more often with no friend near.
    when: alone
    distance: 400
    modifiers: {accuracy: 1.12}
  shoulder_to_shoulder:
    name: Shoulder to shoulder
    description: Better guarded beside a friend.
    when: beside_friend
    distance: 160
    modifiers: {armour: 2}
  last_stand:
    name: Last stand
    description: Often hits harder when badly hurt.
    when: wounded
    health: 40%
    chance: 60%
    modifiers: {damage: 1.25}
  hawk_eye:
    name: Hawk eye
    description: Hits more often from above the enemy.
    when: high_ground
    distance: 32
    modifiers: {accuracy: 1.12}
  low_profile:
    name: Low profile
    description: Harder to hit while crouched.
    when: crouched
    modifiers: {hit: 0.85}
  crowd_pleaser:
    name: Crowd pleaser
    description: Sometimes dodges better with an enemy close.
    when: enemy_near
    distance: 320
    chance: 50%
    modifiers: {hit: 0.8}

orders:
  rally:
    name: Rally
    description: Everyone recovers some health and stamina, and fires go out.
    cost: 2
    effects: [{heal: 16, stamina: 45, cure: true}]
  volley:
    name: Volley
    description: Archers behind the lines hit everyone in a circle, behind cover too, but not under a roof.
    cost: 3
    target: ground
    radius: 160
    from_above: true
    affects: all
    effects: [{damage: 30}]
  scout:
    name: Scout
    description: Know where every enemy is for this phase.
    affects: enemies
    effects: [{reveal: true}]
  brace:
    name: Brace
    description: Everyone takes less from each hit until the side's next phase.
    cost: 2
    effects: [{status: braced}]
  forced_march:
    name: Forced march
    description: Everyone moves farther this phase.
    effects: [{status: hastened}]
  second_wind:
    name: Second wind
    description: One soldier is reloaded, rested and inspired, and one of its activations is forgotten.
    target: friend
    effects: [{reload: true, refresh: true, stamina: 90, status: inspired}]
