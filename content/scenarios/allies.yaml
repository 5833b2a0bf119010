scenarios:
  allies:
    name: The Common
    description: >-
      Two against two. Allies share all that they see and win together, but each has its own phase and command
      points. One brings shields and the other bows, so neither does well alone.
    map: two_farms
    phase_limit: 40
    sides:
      blue:
        name: The Free Company
        team: south
        command_points: 3
        orders: [rally, brace, forced_march]
        deployment: {at: [580, 260], radius: 200}
        units:
          - {id: bran, name: Bran, class: knight, at: [540, 320], facing: north}
          - {id: bodil, name: Bodil, class: gestir, at: [630, 320], facing: north}
          - {id: bors, name: Bors, class: armsman, at: [585, 230], facing: north}
      red:
        name: The Salt Guild
        team: north
        command_points: 3
        orders: [rally, brace, forced_march]
        deployment: {at: [1980, 2172], radius: 200}
        units:
          - {id: rolf, name: Rolf, class: knight, at: [2020, 2112], facing: south}
          - {id: roald, name: Roald, class: gestir, at: [1930, 2112], facing: south}
          - {id: ralf, name: Ralf, class: armsman, at: [1975, 2202], facing: south}
      green:
        name: The Foresters
        team: south
        command_points: 3
        orders: [volley, scout, second_wind]
        deployment: {at: [1980, 260], radius: 200}
        units:
          - {id: gyda, name: Gyda, class: skirmisher, at: [1940, 320], facing: north}
          - {id: geir, name: Geir, class: bowman, at: [2030, 320], facing: north}
          - {id: gunn, name: Gunn, class: sharpshooter, at: [1985, 230], facing: north}
      gold:
        name: The Reeve's Men
        team: north
        command_points: 3
        orders: [volley, scout, second_wind]
        deployment: {at: [580, 2172], radius: 200}
        units:
          - {id: yrsa, name: Yrsa, class: skirmisher, at: [620, 2112], facing: south}
          - {id: yngve, name: Yngve, class: bowman, at: [530, 2112], facing: south}
          - {id: ylva, name: Ylva, class: sharpshooter, at: [575, 2202], facing: south}
