scenarios:
  rooftops:
    name: Two Beacons
    description: >-
      Two fires on the dye works' roofs will call in the fleet. Take both, and keep them through one of their phases.
      The stairs are safe and slow, the ladders are in full view, and planks lead from one roof to the other.
    map: rooftops
    phase_limit: 24
    camps:
      west_beacon: {name: the west beacon, at: [560, 1110, 228], radius: 100}
      east_beacon: {name: the east beacon, at: [1488, 1194, 228], radius: 100}
    sides:
      blue:
        name: The Free Company
        command_points: 5
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: hold, camp: west_beacon}, {kind: hold, camp: east_beacon}]
        needs: all
        deployment: {at: [1024, 220], radius: 200}
        units:
          - {id: crixa, name: Crixa, class: samnian, at: [969, 280], facing: north}
          - {id: tobin, name: Tobin, class: armsman, at: [1079, 280], facing: north}
          - {id: maud, name: Maud, class: bowman, at: [869, 250], facing: north}
          - {id: wren, name: Wren, class: skirmisher, at: [1179, 250], facing: north}
          - {id: isolde, name: Isolde, class: sharpshooter, at: [1024, 180], facing: north}
      red:
        name: The Salt Guild
        command_points: 5
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [{kind: hold, camp: west_beacon}, {kind: hold, camp: east_beacon}]
        needs: all
        deployment: {at: [1024, 2084], radius: 200}
        units:
          - {id: skarde, name: Skarde, class: huscarl, at: [1079, 2024], facing: south}
          - {id: grim, name: Grim, class: armsman, at: [969, 2024], facing: south}
          - {id: fenn, name: Fenn, class: bowman, at: [1179, 2054], facing: south}
          - {id: jory, name: Jory, class: skirmisher, at: [869, 2054], facing: south}
          - {id: sable, name: Sable, class: sharpshooter, at: [1024, 2124], facing: south}
    triggers:
      - when: {phase: 1}
        say:
          - {speaker: wren, text: "Over the garden wall, up the ladder, and we are there before they find the stairs."}
          - {speaker: isolde, text: "Five seconds on a ladder, with your back to every window. I will take the stairs."}
      - when: {capture: east_beacon, side: blue}
        say: [{speaker: skarde, text: "They are on our roof. Good. It is a long way down."}]
      - when: {capture: west_beacon, side: red}
        say: [{speaker: crixa, text: "That is their smoke on our roof. The planks, then, and nobody look at the street."}]
