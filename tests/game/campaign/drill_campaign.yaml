# The built-in campaign, with its first three battles made short enough to play by hand.
classes:
  straw: {health: 1}
  ogre: {health: 1, weapon: ogre_bow, reaction: {automatic: false}}
weapons:
  ogre_bow: {damage: 900, accuracy: 1, attack_rounds: 9, magazine: 9}
maps:
  paddock: {size: [1280, 1280]}
scenarios:
  paddock:
    name: The Paddock
    map: paddock
    sides:
      blue:
        deployment: {at: [600, 400], radius: 260}
        units:
          - {id: one, class: straw, at: [540, 400]}
          - {id: two, class: straw, at: [610, 400]}
          - {id: three, class: straw, at: [740, 400]}
          - {id: four, class: straw, at: [820, 400]}
      red: {command_points: 1, units: [{id: dummy, name: Dummy, class: straw, at: [640, 760], facing: south}]}
campaigns:
  warband:
    missions:
      ashwell: {scenario: paddock}
      ford: {scenario: paddock}
      shrines: {scenario: paddock}
