scenarios:
  last_stand:
    name: The Crown Holds
    description: >-
      The fort is yours now, and they want it back. Hold out for twelve phases; help is on the road.
    map: hill_fort
    phase_limit: 14
    camps:
      yard: {name: the fort's yard, at: [1280, 2090], radius: 170, owner: blue}
    sides:
      blue:
        name: The Garrison
        command_points: 5
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: survive, phases: 12}]
        deployment: {at: [1280, 2020], radius: 400}
        units:
          - {id: maud, name: Maud, class: bowman, at: [1030, 1750], facing: south}
          - {id: isolde, name: Isolde, class: sharpshooter, at: [1530, 1750], facing: south}
          - {id: tobin, name: Tobin, class: armsman, at: [1280, 1890], facing: south}
          - {id: wren, name: Wren, class: skirmisher, at: [920, 2090], facing: west}
          - {id: aldous, name: Aldous, class: knight, at: [1280, 2200], facing: south}
          - {id: pell, name: Pell, class: slavus, at: [1400, 2100], facing: south}
      red:
        name: The Ash Reavers
        command_points: 7
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: capture, camp: yard}]
        deployment: {at: [1220, 280], radius: 260}
        units:
          - {id: skarde, name: Skarde, class: huscarl, at: [1165, 340], facing: north}
          - {id: sigrun, name: Sigrun, class: gestir, at: [1275, 340], facing: north}
          - {id: ignis, name: Ignis, class: flammite, at: [1055, 340], facing: north}
          - {id: fenn, name: Fenn, class: bowman, at: [1385, 340], facing: north}
          - {id: corvo, name: Corvo, class: pirate_captain, at: [1165, 250], facing: north, leader: true}
          - {id: crixa, name: Crixa, class: samnian, at: [1275, 250], facing: north}
          - {id: vesper, name: Vesper, class: dimochai, at: [1055, 250], facing: north}
          - {id: yrsa, name: Yrsa, class: halvlik, at: [1385, 250], facing: north}
    triggers:
      - when: {phase: 10}
        say: [{speaker: Varro, text: "We are behind them! Bring down their captain and the rest will run."}]
        reinforcements:
          blue:
            - {id: varro, name: Varro, class: gestir, at: [1220, 150], facing: north}
        objectives:
          blue: [{kind: survive, phases: 12}, kill_leader]
