# `asharena duel CLASS CLASS` puts its two classes in these places.
scenarios:
  steel_duel:
    name: A Duel
    description: >-
      Two fighters, toe to toe. Each round gives both a pool of dice to spend over two exchanges: keep some back for
      the second.
    map: arena
    ruleset: steel
    duel: true
    phase_limit: 40
    sides:
      blue:
        name: Ada
        command_points: 1
        units: [{id: ada, name: Ada, class: knight, at: [984, 1230], facing: east}]
      red:
        name: Bron
        command_points: 1
        units: [{id: bron, name: Bron, class: huscarl, at: [1064, 1230], facing: west}]
