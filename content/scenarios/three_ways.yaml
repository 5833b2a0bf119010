scenarios:
  three_ways:
    name: The Last Well
    description: >-
      Three companies, one well, and no friends. Keep it through four enemy phases, or be the last on the field.
      Whoever takes it first has both the others to answer.
    map: three_ways
    phase_limit: 36
    camps:
      well: {name: the well, at: [1280, 1280], radius: 170}
    sides:
      blue:
        name: The Free Company
        command_points: 4
        orders: [rally, volley, scout, brace, second_wind]
        objectives: [{kind: hold, camp: well, phases: 4}]
        deployment: {at: [1280, 300], radius: 200}
        units:
          - {id: bran, name: Bran, class: knight, at: [1235, 360], facing: 0}
          - {id: bess, name: Bess, class: skirmisher, at: [1325, 360], facing: 0}
          - {id: bede, name: Bede, class: bowman, at: [1235, 270], facing: 0}
          - {id: bodil, name: Bodil, class: gestir, at: [1325, 270], facing: 0}
      red:
        name: The Salt Guild
        command_points: 4
        orders: [rally, volley, scout, brace, second_wind]
        objectives: [{kind: hold, camp: well, phases: 4}]
        deployment: {at: [431, 1770], radius: 200}
        units:
          - {id: rolf, name: Rolf, class: knight, at: [506, 1779], facing: 120}
          - {id: rhea, name: Rhea, class: skirmisher, at: [461, 1701], facing: 120}
          - {id: rook, name: Rook, class: bowman, at: [428, 1824], facing: 120}
          - {id: roald, name: Roald, class: gestir, at: [383, 1746], facing: 120}
      green:
        name: The Hill Clans
        command_points: 4
        orders: [rally, volley, scout, brace, second_wind]
        objectives: [{kind: hold, camp: well, phases: 4}]
        deployment: {at: [2129, 1770], radius: 200}
        units:
          - {id: gorm, name: Gorm, class: knight, at: [2099, 1701], facing: 240}
          - {id: gyda, name: Gyda, class: skirmisher, at: [2054, 1779], facing: 240}
          - {id: geir, name: Geir, class: bowman, at: [2177, 1746], facing: 240}
          - {id: gunn, name: Gunn, class: gestir, at: [2132, 1824], facing: 240}
