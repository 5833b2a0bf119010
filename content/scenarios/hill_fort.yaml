scenarios:
  hill_fort:
    name: Crow's Crown
    description: >-
      Storm the fort and hold its yard against the counter-attack. The ramp is under fire; a gully leads to
      the west postern, and the stockade to the east will burn.
    map: hill_fort
    phase_limit: 20
    camps:
      siege_camp: {name: the siege camp, at: [1220, 150], radius: 140, owner: blue}
      yard: {name: the fort's yard, at: [1280, 2090], radius: 170, owner: red}
    sides:
      blue:
        name: The Besiegers
        command_points: 7
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: hold, camp: yard, phases: 1}]
        deployment: {at: [1220, 280], radius: 260}
        units:
          - {id: crixa, name: Crixa, class: samnian, at: [1165, 340], facing: north}
          - {id: ignis, name: Ignis, class: flammite, at: [1275, 340], facing: north}
          - {id: skarde, name: Skarde, class: huscarl, at: [1055, 340], facing: north}
          - {id: maud, name: Maud, class: bowman, at: [1385, 340], facing: north}
          - {id: corvo, name: Corvo, class: pirate_captain, at: [1165, 250], facing: north}
          - {id: pell, name: Pell, class: slavus, at: [1275, 250], facing: north}
          - {id: vesper, name: Vesper, class: dimochai, at: [1055, 250], facing: north}
        reserves:
          - {id: isolde, name: Isolde, class: sharpshooter}
      red:
        name: The Garrison
        command_points: 5
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: survive, phases: 20}]
        deployment: {at: [1280, 2020], radius: 400}
        units:
          - {id: fenn, name: Fenn, class: bowman, at: [1030, 1750], facing: south}
          - {id: sable, name: Sable, class: sharpshooter, at: [1530, 1750], facing: south}
          - {id: brann, name: Brann, class: armsman, at: [1280, 1890], facing: south}
          - {id: yrsa, name: Yrsa, class: halvlik, at: [920, 2090], facing: west}
          - {id: osric, name: Osric, class: knight, at: [1280, 2200], facing: south}
    triggers:
      - when: {phase: 6}
        say: [{speaker: Osric, text: "Out of your bunks! They are on the hill."}]
        reinforcements:
          red:
            - {id: hakon, name: Hakon, class: huscarl, at: [1160, 2100], facing: south}
            - {id: nix, name: Nix, class: skirmisher, at: [1400, 2100], facing: south}
