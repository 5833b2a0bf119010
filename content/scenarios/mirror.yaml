# Exactly symmetric, for measuring rules and players.
scenarios:
  mirror:
    name: The Twin Shrines
    description: >-
      The same squad on the same ground, turned about. Whatever differs is the players.
    map: mirror
    phase_limit: 30
    sides:
      blue:
        name: Blue
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        deployment: {at: [1104, 380], radius: 280}
        units:
          - {id: bran, name: Bran, class: knight, at: [1054, 440], facing: north}
          - {id: bess, name: Bess, class: skirmisher, at: [1154, 440], facing: north}
          - {id: bede, name: Bede, class: bowman, at: [954, 440], facing: north}
          - {id: bors, name: Bors, class: armsman, at: [1254, 440], facing: north}
          - {id: bryn, name: Bryn, class: sharpshooter, at: [1054, 350], facing: north}
          - {id: bodil, name: Bodil, class: gestir, at: [1154, 350], facing: north}
      red:
        name: Red
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        deployment: {at: [1104, 2212], radius: 280}
        units:
          - {id: rolf, name: Rolf, class: knight, at: [1154, 2152], facing: south}
          - {id: rhea, name: Rhea, class: skirmisher, at: [1054, 2152], facing: south}
          - {id: rook, name: Rook, class: bowman, at: [1254, 2152], facing: south}
          - {id: ralf, name: Ralf, class: armsman, at: [954, 2152], facing: south}
          - {id: runa, name: Runa, class: sharpshooter, at: [1154, 2242], facing: south}
          - {id: roald, name: Roald, class: gestir, at: [1054, 2242], facing: south}
