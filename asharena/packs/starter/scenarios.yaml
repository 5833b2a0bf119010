# yaml-language-server: $schema=asharena.schema.json

scenarios:
  # `asharena play quarrel --content FOLDER`. Save any of these files while it runs, and the battle takes the change.
  quarrel:
    name: A Quarrel over Grazing
    description: Drive the bailiff's men off the pasture.
    map: pasture
    ruleset: standard
    phase_limit: 16     # then it is a draw
    sides:
      blue:             # the first side opens, and is yours
        name: The Shepherds
        command_points: 4
        units:
          - {id: dara, name: Dara, class: shepherd, at: [700, 180], facing: north}
          - {id: emer, name: Emer, class: shepherd, at: [900, 180], facing: north}
          - {id: finn, name: Finn, class: armsman, at: [800, 250], facing: north}
      red:
        name: The Bailiff's Men
        command_points: 4
        units:
          - {id: oren, name: Oren, class: bowman, at: [900, 1740], facing: south}
          - {id: piers, name: Piers, class: bowman, at: [700, 1740], facing: south}
          - {id: rolf, name: Rolf, class: armsman, at: [800, 1670], facing: south}
