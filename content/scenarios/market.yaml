scenarios:
  market:
    name: Market Day
    description: >-
      Whoever holds the fish market holds the town. Take it, then keep it through three of their phases. Every alley
      leads there, and the upper street looks down on it.
    map: harbour
    phase_limit: 20
    camps:
      market: {name: the fish market, at: [1120, 1400], radius: 160}
    sides:
      blue:
        name: The Free Company
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: hold, camp: market, phases: 3}]
        deployment: {at: [1000, 320], radius: 260}
        units:
          - {id: crixa, name: Crixa, class: samnian, at: [945, 380], facing: north}
          - {id: corvo, name: Corvo, class: pirate_captain, at: [1055, 380], facing: north}
          - {id: yrsa, name: Yrsa, class: halvlik, at: [835, 380], facing: north}
          - {id: ignis, name: Ignis, class: flammite, at: [1165, 380], facing: north}
          - {id: pell, name: Pell, class: slavus, at: [945, 290], facing: north}
      red:
        name: The Salt Guild
        command_points: 5
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: hold, camp: market, phases: 3}]
        deployment: {at: [1100, 2360], radius: 360}
        units:
          - {id: osric, name: Osric, class: knight, at: [1150, 2450], facing: south}
          - {id: grim, name: Grim, class: armsman, at: [940, 2300], facing: south}
          - {id: jory, name: Jory, class: skirmisher, at: [820, 2300], facing: south}
          - {id: sigrun, name: Sigrun, class: gestir, at: [1060, 2320], facing: south}
          - {id: lumen, name: Lumen, class: slavus, at: [1300, 2390], facing: south}
