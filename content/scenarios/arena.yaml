scenarios:
  arena:
    name: The Ash Arena
    description: >-
      Steel at close quarters. Mind the zones of control, and come at them from the side.
    map: arena
    phase_limit: 20
    sides:
      blue:
        name: The School of Ash
        command_points: 6
        orders: [rally, scout, brace, forced_march, second_wind]
        objectives: [rout]
        deployment: {at: [1024, 220], radius: 170}
        units:
          - {id: crixa, name: Crixa, class: samnian, at: [984, 330], facing: north}
          - {id: vesper, name: Vesper, class: dimochai, at: [1064, 330], facing: north}
          - {id: ignis, name: Ignis, class: flammite, at: [984, 250], facing: north}
          - {id: lumen, name: Lumen, class: slavus, at: [1064, 170], facing: north}
          - {id: varro, name: Varro, class: gestir, at: [1064, 250], facing: north}
      red:
        name: The Northern Captives
        command_points: 4
        orders: [rally, scout, brace, forced_march, second_wind]
        objectives: [rout]
        deployment: {at: [1024, 1828], radius: 170}
        units:
          - {id: hakon, name: Hakon, class: huscarl, at: [1064, 1718], facing: south}
          - {id: sigrun, name: Sigrun, class: gestir, at: [984, 1718], facing: south}
          - {id: osric, name: Osric, class: knight, at: [1064, 1798], facing: south}
          - {id: eydis, name: Eydis, class: halvlik, at: [984, 1878], facing: south}
          - {id: grim, name: Grim, class: armsman, at: [984, 1798], facing: south}
