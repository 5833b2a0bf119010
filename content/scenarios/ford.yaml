scenarios:
  ford:
    name: Heron Ford
    description: >-
      Cross the river and take the camp beyond. The ford is bare, the bridge is watched and the reeds are far.
    map: ford
    phase_limit: 20
    camps:
      south_camp: {name: the south camp, at: [1300, 150], radius: 140, owner: blue}
      north_camp: {name: the river camp, at: [1260, 2300], radius: 180, owner: red}
    sides:
      blue:
        name: The Free Company
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: capture, camp: north_camp}]
        deployment: {at: [1300, 260], radius: 260}
        units:
          - {id: aldous, name: Aldous, class: knight, at: [1245, 320], facing: north}
          - {id: crixa, name: Crixa, class: samnian, at: [1355, 320], facing: north}
          - {id: maud, name: Maud, class: bowman, at: [1135, 320], facing: north}
          - {id: wren, name: Wren, class: skirmisher, at: [1465, 320], facing: north}
          - {id: pell, name: Pell, class: slavus, at: [1245, 230], facing: north}
          - {id: isolde, name: Isolde, class: sharpshooter, at: [1355, 230], facing: north}
        reserves:
          - {id: ignis, name: Ignis, class: flammite}
          - {id: varro, name: Varro, class: gestir}
      red:
        name: The River Watch
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: survive, phases: 20}]
        deployment: {at: [1400, 2000], radius: 480}
        units:
          - {id: fenn, name: Fenn, class: bowman, at: [1090, 1670], facing: south}
          - {id: brann, name: Brann, class: armsman, at: [1400, 1690], facing: south}
          - {id: sable, name: Sable, class: sharpshooter, at: [1670, 1830], facing: south}
          - {id: yrsa, name: Yrsa, class: halvlik, at: [2190, 1770], facing: south}
          - {id: osric, name: Osric, class: knight, at: [1240, 2200], facing: south}
          - {id: nix, name: Nix, class: skirmisher, at: [1360, 2200], facing: south}
        reserves:
          - {id: grim, name: Grim, class: armsman}
