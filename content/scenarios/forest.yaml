scenarios:
  forest:
    name: Wolfden Wood
    description: >-
      Get three of the column to the north end of the road. The wood is very quiet.
    map: forest
    phase_limit: 18
    zones:
      north_road: {name: the north road, at: [1180, 2900], radius: 160}
      carts: {name: the wrecked carts, at: [1300, 1600], radius: 400}
    sides:
      blue:
        name: The Column
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: reach, zone: north_road, units: 3}]
        deployment: {at: [1150, 330], radius: 220}
        units:
          - {id: aldous, name: Aldous, class: knight, at: [1110, 440], facing: north}
          - {id: wren, name: Wren, class: skirmisher, at: [1190, 440], facing: north}
          - {id: tobin, name: Tobin, class: armsman, at: [1110, 360], facing: north}
          - {id: maud, name: Maud, class: bowman, at: [1190, 360], facing: north}
          - {id: pell, name: Pell, class: slavus, at: [1110, 280], facing: north}
          - {id: vesper, name: Vesper, class: dimochai, at: [1190, 280], facing: north}
      red:
        name: The Wolves
        command_points: 5
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: survive, phases: 18}]
        deployment: {at: [1250, 1800], radius: 600}
        units:
          - {id: yrsa, name: Yrsa, class: halvlik, at: [760, 1440], facing: southeast, crouched: true}
          - {id: eydis, name: Eydis, class: halvlik, at: [1730, 1510], facing: southwest, crouched: true}
          - {id: sigrun, name: Sigrun, class: gestir, at: [730, 1540], facing: east, crouched: true}
          - {id: skarde, name: Skarde, class: huscarl, at: [1520, 1930], facing: south, crouched: true}
          - {id: nix, name: Nix, class: skirmisher, at: [1260, 2290], facing: south, crouched: true}
    triggers:
      - when: {zone: carts, side: blue}
        say: [{speaker: Wren, text: "These carts were not robbed. They were left to stop us."}]
        reinforcements:
          red:
            - {id: hakon, name: Hakon, class: huscarl, at: [1180, 2800], facing: south}
