# Sides of one archer each, in the corners of an open square.
weapons:
  cross_bow: {damage: 20, accuracy: 0.7, magazine: 6, attack_rounds: 2, rate: 1.5, reload: 2, aim_time: 0.3}
  cross_bomb: {kind: thrown, damage: 20, accuracy: 1, blast: 512, range: {effective: 900, max: 900}}
classes:
  cross_archer: {health: 60, weapon: cross_bow}
  cross_giant: {health: 2000, weapon: cross_bow}
maps:
  crossroads: {size: [768, 768]}
scenarios:
  three:
    map: crossroads
    phase_limit: 12
    sides:
      blue: {command_points: 1, units: [{id: ann, class: cross_archer, at: [100, 100], facing: 45}]}
      red: {command_points: 1, units: [{id: bob, class: cross_archer, at: [668, 100], facing: 315}]}
      green: {command_points: 1, units: [{id: cy, class: cross_archer, at: [100, 668], facing: 135}]}
  four:
    extends: three
    sides:
      blue: {team: west}
      red: {team: east}
      green: {team: west}
      yellow: {team: east, command_points: 1, units: [{id: di, class: cross_archer, at: [668, 668], facing: 225}]}
  bombing:
    extends: four
    sides: {blue: {units: [{id: ann, class: cross_archer, thrown: cross_bomb, at: [100, 100]}]}}
    script: [{activate: ann}, {throw: {at: [384, 500]}}]
expectations:
  green_wins: {scenario: four, players: {yellow: recruit}, measure: wins.green, at_least: 90%, battles: 8}
