# Short battles for test_every_key.py. Each lists, under `changes`, the keys whose new value must alter how it goes.
# `a` and `b` stand as in every drill, carry the test's KIT and bear the status `mood`; `a` has just been activated.

firefight:
  patch:
    maps.field.plateaus: [{at: [500, 1100], radius: 64, height: 48, edge: 300}]
  script:
    - move: {to: [540, 500], gait: walk}
    - move: [640, 500]
    - move: {to: [800, 500], gait: sprint}
    - attack: b
    - stance: {shield_raised: true}
    - wait: 2
    - stance: {shield_raised: false}
    - move: {to: [3000, 500], gait: sprint}
  changes:
    rulesets.standard:
      turn: {stance_time: 2, max_time: 1, actions_draw_fire: false}
      gaits:
        walk: {speed: 30, cost: 9, stamina: 900, hit: 0, accuracy: 0}
        run: {speed: 100, cost: 3, stamina: 900, hit: 0, accuracy: 0}
        sprint: {speed: 300, cost: 2, stamina: 90, hit: 0, accuracy: 1}
      sight: {exposure_interval: 1, trigger: pin, exposure_threshold: 0.9, range: 300}
      reaction: {automatic: false, pairing: false, shooters: 0, per_activation: 1, per_phase: 1, min_chance: 0.9,
                 reserve: 20, pinning: loiter, covering_fire: false, counts: {engaged: 3}}
      fire: {burst: exposure, reaction_accuracy: 0.1, max_chance: 0.1, far_accuracy: 1, far_damage: 1, height_bonus: 1,
             height_span: 9000}
      attributes: {strength_load: 0, dexterity_accuracy: 0.2, dexterity_evasion: 0.2, constitution_health: 0,
                   constitution_stamina: 0, speed_movement: 0}
    weapons.b_gun: {kind: melee, damage: 1, pierce: 5, accuracy: 0, magazine: 5, ammo: 0, burst: 1, rate: 1, reload: 9,
                    aim_time: 2, range: {effective: 1400, max: 550}}
    weapons.a_gun: {attack_rounds: 1, wind_up: 3, inflicts: weak}
    items.a_shield: {cover: 1}
    items.kit:
      armour: 0
      load: 0.5
      attributes: &attributes {strength: -4, dexterity: -4, constitution: -4, speed: -4}
      modifiers: &modifiers {accuracy: 0, reaction_accuracy: 0, damage: 0, hit: 0, movement: 0.1, sight: 0, aim_time: 9,
                             shield: 0, ward: 1, armour: 99, aggro: -1}
    statuses.mood: {modifiers: *modifiers}
    traits.quirk: {when: crouched, distance: 9000, chance: 0, modifiers: *modifiers}
    classes.a: {health: 1, movement: 400, stamina: 0, aggro: 0, attributes: *attributes, weapon: null, armour: plate,
                shield: null, items: [], traits: []}
    classes.b:
      sight: {exposure_threshold: 0.9, range: 300}
      reaction: {automatic: false, per_activation: 1, per_phase: 1, min_chance: 0.9, reserve: 20, counts: {engaged: 3}}

head shot:
  patch: {weapons.a_gun.range.effective: 1000, weapons.b_gun.aim_time: 0.7, rulesets.standard.reaction.covering_fire: false}
  script: [{attack: {target: b, aim: head}}]
  changes:
    rulesets.standard:
      fire: {head_accuracy: 1, critical_damage: 9, retaliation: none, retaliation_accuracy: 0}
      attributes: {perception_aim: 0, perception_critical: 0}
    weapons.a_gun: {critical: 2, range: {min: 700}}
    items.kit: {attributes: {perception: -4}}
    classes.a: {attributes: {perception: -4}}

flank:
  patch: {rulesets.standard.sight.flank_chance: 0.02, scenarios.drill.sides.red.units.0.facing: east}
  script: [{wait: 0.64}, {attack: b}]
  changes:
    rulesets.standard: {sight: {fov: 200, flank: 130, flank_chance: 1}, melee: {flank_accuracy: 0}}
    classes.b: {sight: {fov: 200, flank: 130, flank_chance: 1}}

noticing:
  patch: {scenarios.drill.sides.red.units.0.facing: east}
  script: [{wait: 5}]
  changes:
    rulesets.standard: {sight: {flank_period: 3000, spot_interval: 9}}

backstab:
  patch: {scenarios.drill.sides.red.units.0.facing: north}
  script: [{attack: b}]
  changes:
    rulesets.standard: {melee: {backstab_accuracy: 0}}

edge of sight:
  patch: {rulesets.standard.sight.range: 560}
  script: [{wait: 2}]
  changes:
    rulesets.standard: {attributes: {perception_range: 0}}

free watchers:
  patch: {rulesets.standard.reaction.pairing: false}
  others:
    - {name: c, at: [700, 1200], gun: {magazine: 1, reload: 0.5}}
    - {name: d, at: [300, 1200], gun: {magazine: 2, reload: 5, rate: 9}}
  script: [{wait: 3}]
  changes:
    rulesets.standard:
      reaction: &free {counts: {free: 1}, snap_penalty: 0.5, reasons: [urgency], sustained: false}
    classes.b: {reaction: *free}

queue:
  patch: {rulesets.standard.reaction: {pairing: false, sustained: false}, classes.b.weapon: null}
  others:
    - {name: c, at: [700, 1200], gun: {magazine: 1, reload: 0.5}}
    - {name: d, at: [300, 1000], gun: {magazine: 2, reload: 5, rate: 9}}
  script: [{wait: 1.3}]
  changes:
    rulesets.standard: {reaction: {rating_pace: 0.01}, fire: {urgent_range: 600}}

cooldowns:
  patch: {weapons.b_gun.magazine: 9, rulesets.standard.turn.switch_time: 0}
  script: [{wait: 0.64}, end_activation, {activate: z}, end_activation, {activate: a}, {wait: 0.64}]
  changes:
    rulesets.standard: {turn: {switch_time: 0.2}}

by the pin:
  patch: {weapons.b_gun.rate: 10, rulesets.standard.sight.trigger: pin}
  script: [{move: [596, 500]}, {wait: 3}, {move: [692, 500]}]
  changes:
    rulesets.standard: {reaction: {elapsed: capped}}

errands:
  patch: {scenarios.drill.camps.well: {at: [500, 500]}, weapons.b_gun.reload: 99}
  script: [capture, end_activation, {activate: a}, {watch: b}, end_activation, end_phase, end_phase, {activate: a}, {wait: 2}]
  changes:
    rulesets.standard: {turn: {capture_time: 3, order_time: 3}, reaction: {reloads: never}}

march:
  patch:
    scenarios.drill.sides.red.units.0.at: [2900, 2900]
    scenarios.drill.sides.blue.command_points: 8
    scenarios.drill.sides.blue.reserves: [{id: late, class: a}]
    scenarios.drill.camps.home: {at: [200, 900], owner: blue}
    classes.a: {movement: 300, stamina: 30}
  script:
    - move: {to: [300, 500], gait: sprint}
    - move: {to: [1500, 500], gait: sprint}
    - end_activation
    - activate: a
    - stance: true
    - step: {heading: south, ticks: 300}
    - end_activation: {crouched: false}
    - deploy: late
    - end_phase
    - end_phase
    - activate: a
    - step: {heading: north, ticks: 60, gait: sprint}
  changes:
    rulesets.standard:
      turn: {movement: distance, repeat_shares: [1], opening_share: 0.3, deploy_cost: 2, stance_cost: 3, stamina_recovery: 0}

thrift:
  patch: {scenarios.drill.sides.blue.command_points: 3, rulesets.standard.turn.opening_share: 1, orders.mark.cost: 4}
  script: [end_activation, end_phase, end_phase, {order: {order: mark, at: [500, 500]}}]
  changes:
    rulesets.standard: {turn: {carry_over: 1}}
    orders.mark: {cost: 3}

suppression:
  patch:
    maps.field.solids: [{at: [500, 540], size: [200, 8, 45]}]
    rulesets.standard.reaction.pinning: loiter
    rulesets.standard.sight.spot_interval: 0.04
  script: [end_activation, end_phase, {activate: b}, {suppress: {at: [500, 400]}}, end_activation, end_phase, {activate: a},
           {wait: 2}, {attack: b}, {move: [3000, 500]}]
  changes:
    rulesets.standard:
      sight: {glimpse: 0.9}
      reaction: {counts: {suppressing: 2}, pin_cost: 100}
      fire: {suppress_penalty: 1, suppressed_penalty: 1, suppressed_burst: 1, order_radius: 50}
    classes.b: {sight: {glimpse: 0.9}, reaction: {counts: {suppressing: 2}}}

duel:
  patch: {classes.b.sidearm: a_blade, scenarios.drill.sides.red.units.0.at: [500, 800], rulesets.standard.reaction.shooters: 0}
  script: [{move: [500, 700]}, {attack: {target: b, style: spring}}, {move: [500, 740]}, {step: {heading: 165, ticks: 9}},
           {step: {heading: 180, ticks: 60}}]
  changes:
    rulesets.standard:
      melee: {zone_margin: 24, leave_margin: 0, opportunity_run: 9000, opportunity_accuracy: 0, opportunity_damage: 9,
              straight_angle: 5, spring_reach: 0, counter_accuracy: 0}
      attributes: {strength_damage: 0}
    weapons.a_blade: {reach: {max: 192}}
    classes.a: {sidearm: null}

closing in:
  patch:
    classes.b.sidearm: pike
    scenarios.drill.sides.red.units.0.at: [500, 700]
    rulesets.standard.reaction.shooters: 0
  script: [{attack: {target: b, style: close_in}}]
  changes:
    weapons.a_blade: {reach: {min: 32, close: 96}}

shove:
  patch: {classes.a.sidearm: null, scenarios.drill.sides.red.units.0.at: [500, 600]}
  script: [{step: {heading: north, ticks: 50}}, {attack: {target: b, style: shove}}]
  changes:
    rulesets.standard: {melee: {shove_reach: 20, shove_time: 3, shove_distance: 8, shove_damage: 50}}
    classes.a: {radius: 24}

throw:
  patch: {maps.field.solids: [{at: [500, 1020], size: [200, 8, 50], breakable: true}], weapons.a_pot.arc: 0.5}
  script: [{throw: [500, 1050]}, {wait: 2}, {move: [500, 1020]}]
  changes:
    weapons.a_pot: {arc: 0, blast: 0, smoke: 2, breaks_cover: true}
    classes.a: {thrown: null}

strike:
  patch: {skills.feat.cooldown: 2, classes.a.attributes.intelligence: 3}
  script: [{skill: {skill: feat, target: b}}, {move: {to: [3000, 500], gait: sprint}}, end_activation, end_phase, end_phase,
           {activate: a}, {skill: {skill: feat, target: b}}]
  changes:
    rulesets.standard: {attributes: {intelligence_cooldown: 0}}
    classes.a: {skills: [], attributes: {intelligence: 0}}
    items.kit: {attributes: {intelligence: -4}}
    skills.feat:
      target: friend
      share: 0
      stamina: 100
      cooldown: 9
      wind_up: 3
      effects.0.strike: {weapon: melee, accuracy: 0, damage: 2, pierce: 5, rounds: 5, inflicts: weak, answered: false}

# After the skill or the order come an unseen target, a second shot and a long sprint.
skill:
  patch: &aftermath
    weapons.a_gun.magazine: 20
    statuses.mood: {harmful: true, phases: 9, modifiers: {accuracy: 0.5}}
    maps.field.solids: [{at: [1500, 1100], size: [600, 8, 120]}]
  others: &hidden [{name: c, at: [1500, 1130]}]
  script: [{step: {heading: east, ticks: 240, gait: sprint}}, {attack: b}, end_activation, {activate: a},
           {skill: {skill: boon, at: [600, 900]}}, {lock_on: c}, {move: {to: [100, 500], gait: sprint}}, end_activation,
           {activate: a}, {attack: b}, {move: [3000, 500]}]
  changes:
    rulesets.standard: {attributes: {intelligence_power: 0}}
    skills.boon:
      radius: 1
      affects: friends
      range: 100
      effects.0: {who: self, heal: 9, damage: 9, status: weak, cure: true, reload: true, stamina: 90, movement: 500,
                  refresh: true, reveal: true, throw: a_pot}

order:
  patch: *aftermath
  others: *hidden
  script: [{step: {heading: east, ticks: 200, gait: sprint}}, {attack: b}, end_activation, {order: {order: mark, at: [600, 900]}},
           {activate: a}, {lock_on: c}, {attack: b}, {move: {to: [3000, 500], gait: sprint}}]
  changes:
    orders.mark:
      target: friend
      radius: 1
      affects: friends
      effects.0: {heal: 9, damage: 9, status: weak, cure: true, reload: true, stamina: 90, refresh: true, reveal: true}

behind a wall:
  patch:
    maps.field.solids: [{at: [300, 300], size: [300, 8, 200], angle: 45}]
    skills.boon.effects.0: {damage: 9}
    traits.quirk.distance: 700
  script: [{attack: b}, end_activation, {order: {order: mark, at: [500, 500]}}, {activate: a},
           {skill: {skill: boon, at: [500, 500]}}]
  changes:
    skills.boon: {through_solids: false}
    orders.mark: {through_solids: false}
    traits.quirk: {through_solids: true}

up a bank:
  patch:
    maps.field.plateaus: [{at: [500, 620], radius: 32, height: 40, edge: 80}]
    scenarios.drill.sides.red.units.0.at: [500, 620]
  script: [{attack: {target: b, style: regular}}]
  changes:
    rulesets.standard: {melee: {reach_height: 10}}

tags:
  patch:
    classes.a.tags: [ours]
    weapons.a_gun.tags: [bow]
    items.kit.modifiers.damage: 2
    statuses.mood.modifiers: {damage: 2, only: [ours]}
    traits.quirk.modifiers.only: [bow]
    skills.boon.effects.0: {damage: 9}
  script: [{attack: b}, end_activation, {order: {order: mark, at: [500, 500]}}, {activate: a}, {skill: {skill: boon, at: [500, 500]}}]
  changes:
    classes.a: {tags: [], activation_cost: 9}
    weapons.a_gun: {tags: []}
    items.kit: {modifiers: &tagged {only: [other], against: [other]}}
    statuses.mood: {modifiers: *tagged}
    traits.quirk: {modifiers: *tagged}
    skills.boon: {effects.0: *tagged}
    orders.mark: {effects.0: *tagged}

engine:
  patch:
    classes.a: {body: {size: [80, 128, 84]}, turn_cost: 60, weapon: null, items: [hull]}
    classes.z: {body: {size: [80, 128, 124]}}
    items.hull.armour: {front: 10, flank: 10, back: 10}
    scenarios.drill.sides.blue.units.1.at: [500, 800]
    maps.field.solids: [{at: [900, 500], size: [16, 300, 38], breakable: true}]
  script: [{wait: 2}, {attack: b}, {step: {heading: east, ticks: 900}}]
  changes:
    rulesets.standard: {reaction: {min_damage: 999}}
    classes.a: {body: {size: [80, 200, 84], crushes: true}, turn_cost: 900, weapons: [a_gun]}
    classes.b: {reaction: {min_damage: 999}}
    classes.z: {body: {blocks_sight: true}}

armour by side:
  patch: {classes.a.items: [hull], items.hull.armour: {front: 1}, weapons.b_gun.magazine: 900}
  script: [{wait: 2}, {step: {heading: east, ticks: 99}}, {step: {heading: south, ticks: 99}}]
  changes:
    items.hull: {armour: {front: 9, flank: 9, back: 9}}

no shield:
  patch: {classes.b.shield: null, weapons.a_gun.inflicts: weak}
  script: [{attack: b}, {wait: 2}]
  changes:
    statuses.weak: {needs_shield: true}

passing phases:
  patch: {orders.mark.effects.0.cure: true, traits.quirk.when: wounded, statuses.mood.damage: 5}
  script: [end_activation, {order: {order: mark, at: [600, 900]}}, end_phase, end_phase, {activate: a}, {attack: b}]
  changes:
    statuses.mood: {phases: 1, harmful: true, damage: 9}
    traits.quirk: {health: 1}

crawling:
  patch: {rulesets.standard.turn.prone: true, weapons.a_gun.prone: true}
  script: [{stance: {prone: true}}, {move: [560, 500]}, {attack: b}, {stance: {prone: false}},
           {move: {to: [3000, 500], gait: sprint}}]
  changes:
    rulesets.standard:
      turn: {prone: false}
      gaits: {crawl: {speed: 90, cost: 9, stamina: 900, hit: 0, accuracy: 0}}
    weapons.a_gun: {prone: false}

night:
  patch: {lights.night.modifiers: [{sight: 0.1}], scenarios.drill.light: night}
  script: [{wait: 2}]
  changes:
    statuses.mood: {glows: true}

team attack:
  patch:
    rulesets.standard.fire: {support.shooters: 1, evasion: true}
    scenarios.drill.sides.blue.units.1.at: [600, 500]
    weapons.z_gun.burst: 9
    classes.b.evasion: 1
  script: [{attack: b}, end_activation, {activate: a}, {attack: b}]
  changes:
    rulesets.standard:
      turn: {repeat_accuracy: [1, 0]}
      fire: {support: {shooters: 0, distance: 50, accuracy: 0}, evasion: false, evaded_damage: 1}
    classes.b: {evasion: 0}

a trap in the way:
  patch:
    scenarios.drill.traps: [{at: [700, 500], side: red, effects: [{damage: 9}]}]
    skills.boon.radius: 64
  script: [{move: {to: [600, 500], gait: walk}}, {skill: {skill: boon, at: [700, 500]}}, {move: [900, 500]}]
  changes:
    rulesets.standard: {sight: {trap_range: 20}}
    skills.boon: {effects.0.disarm: true}

# `b` lays it while `a` looks away. `a` empties its gun and sprints into it; then sprints on, and shoots again.
a trap laid:
  patch:
    scenarios.drill.sides.blue.units.1.facing: south
    skills.boon: {radius: 0, effects.0.lay.effects: [{damage: 1}]}
    statuses.mood: {harmful: true, phases: 9, modifiers: {accuracy: 0.5}}
    weapons.a_gun: {magazine: 20, ammo: 20, range.max: 3000}
    rulesets.standard.reaction.reloads: never
  script: [{end_activation: {facing: south}}, end_phase, {activate: b}, {skill: {skill: boon, at: [900, 500]}},
           end_activation, end_phase, {activate: a}, {attack: b}, {move: {to: [1000, 500], gait: sprint}},
           {move: {to: [3000, 500], gait: sprint}}, end_activation, {activate: a}, reload, {move: [100, 500]},
           end_activation, {activate: a}, {attack: b}, end_activation, {activate: a}, {attack: b}]
  changes:
    skills.boon.effects.0.lay:
      radius: 90
      effects.0: {only: [engine], heal: 9, damage: 9, status: weak, cure: true, reload: true, stamina: 90, refresh: true}

# `a` shoots off all its rounds, and then meets a skill, an order and a trap.
resupply:
  patch:
    scenarios.drill.sides.blue.units.1.facing: south
    skills.feat: {target: ground, range: 3000, effects: [{lay: {effects: [{damage: 1}]}}]}
    weapons.a_gun: {magazine: 20, ammo: 20}
    rulesets.standard.reaction.reloads: activation_end
  script: [{attack: b}, end_activation, {activate: a}, {attack: b}, end_activation, end_phase, end_phase, {activate: a},
           {skill: {skill: boon, at: [500, 500]}}, {end_activation: {facing: south}}, {order: {order: mark, at: [500, 500]}},
           end_phase, end_phase, end_phase, {activate: b}, {skill: {skill: feat, at: [700, 500]}}, end_activation, end_phase,
           {activate: a}, {move: [800, 500]}, end_activation, {activate: a}, {attack: b}]
  changes:
    skills.boon.effects.0: {ammo: 1}
    orders.mark.effects.0: {ammo: 1}
    skills.feat.effects.0.lay.effects.0: {ammo: 1}

income:
  patch: {scenarios.drill.sides.blue.command_points: 3, rulesets.standard.turn.opening_share: 1, orders.mark.cost: 4}
  script: [end_activation, end_phase, end_phase, {order: {order: mark, at: [500, 500]}}]
  changes:
    items.kit: &leads {modifiers: {command_points: 1}}
    statuses.mood: *leads
    traits.quirk: *leads

on paint:
  patch: {maps.field.paint: [{look: mud, at: [500, 500], radius: 64}], traits.quirk: {when: on_paint, paint: mud}}
  script: [{attack: b}]
  changes: {traits.quirk.paint: road}

in a zone:
  patch: {scenarios.drill.zones.here.at: [500, 500], traits.quirk: {when: in_zone, zone: here}}
  script: [{attack: b}]
  changes: {traits.quirk.zone: elsewhere}

near a unit:
  patch: {traits.quirk: {when: near_unit, unit: z, distance: 700}}
  script: [{attack: b}]
  changes: {traits.quirk.unit: nobody}

# `a` vaults a wall, climbs a ladder, and drops off the far side.
climbing:
  patch:
    maps.field.size: [1024, 1280]
    maps.field.solids: [{at: [500, 550], size: [400, 16, 30]}, {at: [500, 700], size: [200, 100, 70], walkable: true}]
    maps.field.links: [{from: [500, 630], to: [500, 670]}]
    rulesets.standard.turn: {vault_height: 40, drop_height: 80}
  script: [{move: [500, 700]}, {move: [500, 900]}, {move: [40, 40]}]
  changes:
    rulesets.standard.turn: {climb_speed: 20, vault_height: 0, vault_time: 2, vault_cost: 20, drop_height: 0}

a fall:
  patch:
    maps.field.size: [1024, 1280]
    maps.field.solids: [{at: [500, 500], size: [200, 160, 90], walkable: true}]
    scenarios.drill.sides.red.units.0.at: [500, 540]
    classes.a.sidearm: null
  script: [{attack: {target: b, style: shove}}]
  changes: {rulesets.standard.turn.fall_damage: 2}

under a roof:
  patch: {maps.field.solids: [{at: [500, 1100], size: [100, 100, 10], lift: 100}]}
  script: [{skill: {skill: boon, at: [500, 500]}}, end_activation, {order: {order: mark, at: [500, 500]}},
           {activate: a}, {skill: {skill: boon, at: [500, 500]}}]
  changes:
    skills.boon: {from_above: true}
    orders.mark: {from_above: true}
