# A battle that is fair and takes a few hundredths of a second, on numbers that no rebalancing touches.
weapons:
  yard_bow: {damage: 20, accuracy: 0.7, magazine: 6, attack_rounds: 2, rate: 1.5, reload: 2, aim_time: 0.3}
items:
  yard_charm: {modifiers: {damage: 1}}
classes:
  yard_archer: {health: 100, weapon: yard_bow}
  yard_giant: {health: 400, weapon: yard_bow, radius: 24}
maps:
  yard:
    size: [768, 1280]
    mirror: true
    walls: [{points: [[260, 330], [520, 330]], height: 120}]
scenarios:
  yard:
    map: yard
    phase_limit: 30
    sides:
      blue:
        command_points: 2
        units:
          - {id: ann, class: yard_archer, at: [330, 200], facing: north, items: [yard_charm]}
          - {id: abe, class: yard_archer, at: [440, 200], facing: north, items: [yard_charm]}
      red:
        command_points: 2
        units:
          - {id: zoe, class: yard_archer, at: [438, 1080], facing: south}
          - {id: zak, class: yard_archer, at: [328, 1080], facing: south}
