scenarios:
  skirmish:
    name: Skirmish at Ashwell
    description: >-
      Two warbands want one village. Take their camp or rout them. The street is short, the temple terrace
      overlooks it, and the sunken lane to the east is hidden from both.
    map: skirmish
    phase_limit: 24
    camps:
      south_camp: {name: the south camp, at: [1200, 230], radius: 160, owner: blue}
      north_camp: {name: the north camp, at: [1200, 2770], radius: 160, owner: red}
    sides:
      blue:
        name: The Free Company
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: capture, camp: north_camp}, rout]
        deployment: {at: [1200, 360], radius: 300}
        units:
          - {id: wren, name: Wren, class: skirmisher, at: [1255, 440], facing: north}
          - {id: aldous, name: Aldous, class: knight, at: [1145, 440], facing: north}
          - {id: maud, name: Maud, class: bowman, at: [1035, 440], facing: north}
          - {id: tobin, name: Tobin, class: armsman, at: [1145, 320], facing: north}
          - {id: isolde, name: Isolde, class: sharpshooter, at: [1365, 440], facing: north}
          - {id: pell, name: Pell, class: slavus, at: [1255, 350], facing: north}
      red:
        name: The Ash Reavers
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: capture, camp: south_camp}, rout]
        deployment: {at: [1200, 2640], radius: 300}
        units:
          - {id: skarde, name: Skarde, class: huscarl, at: [1145, 2560], facing: south}
          - {id: yrsa, name: Yrsa, class: halvlik, at: [1255, 2560], facing: south}
          - {id: corvo, name: Corvo, class: pirate_captain, at: [1035, 2560], facing: south}
          - {id: brann, name: Brann, class: armsman, at: [1145, 2680], facing: south}
          - {id: sable, name: Sable, class: sharpshooter, at: [1365, 2560], facing: south}
          - {id: fenn, name: Fenn, class: bowman, at: [1255, 2650], facing: south}
