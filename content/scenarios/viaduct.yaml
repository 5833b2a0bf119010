scenarios:
  viaduct:
    name: The Kestrel Viaduct
    description: >-
      Take the toll camp beyond the gorge. Their wagon holds the road, and its iron turns all but a ballista's bolt.
      Walk behind your own, or take the path under the arches and come up at its back. Both ways are mined.
      Each captain brings a command point.
    map: viaduct
    ruleset: valkyria
    phase_limit: 20
    camps:
      south_camp: {name: the wagon park, at: [1140, 280], radius: 140, owner: blue}
      toll_camp: {name: the toll camp, at: [1150, 2680], radius: 170, owner: red}
    zones:
      north_end: {name: the north end, at: [1152, 2060], radius: 220}
    traps:
      - {name: Mine, at: [1045, 1470, 2], radius: 24, side: red, effects: &mine [{damage: 45}, {damage: 45, only: [engine, beast]}]}
      - {name: Mine, at: [1165, 1470, 2], radius: 24, side: red, effects: *mine}
      - {name: Mine, at: [1760, 1900], radius: 40, side: red, effects: *mine}
      - {name: Mine, at: [1150, 2400], radius: 32, side: red, effects: *mine}
    sides:
      blue:
        name: The Free Company
        command_points: 8
        orders: [rally, scout, brace, forced_march, second_wind]
        objectives: [{kind: capture, camp: toll_camp}]
        deployment: {at: [1120, 620], radius: 300}
        units:
          - {id: patience, name: Patience, class: war_wagon, at: [1120, 760], facing: north}
          - {id: aldous, name: Aldous, class: knight, at: [1120, 620], facing: north, leader: true, traits: [captain]}
          - {id: odo, name: Odo, class: sapper, at: [1040, 620], facing: north}
          - {id: tobin, name: Tobin, class: armsman, at: [1200, 620], facing: north}
          - {id: wren, name: Wren, class: skirmisher, at: [960, 720], facing: north}
          - {id: isolde, name: Isolde, class: sharpshooter, at: [1280, 700], facing: north}
          - {id: maud, name: Maud, class: bowman, at: [1120, 520], facing: north}
      red:
        name: The Toll Guard
        command_points: 4
        orders: [rally, scout, brace, second_wind]
        objectives: [{kind: survive, phases: 20}]
        deployment: {at: [1150, 2300], radius: 560}
        units:
          - {id: bailiff, name: The Bailiff, class: war_wagon, at: [1180, 2060], facing: south, post: {leash: 320}}
          - {id: long_arm, name: Long Arm, class: ballista, at: [1510, 2080], facing: 215}
          - {id: fenn, name: Fenn, class: bowman, at: [680, 2090, 180], facing: 150, post: {leash: 64}}
          - {id: brann, name: Brann, class: armsman, at: [880, 2050], facing: south, post: {leash: 400}}
          - {id: mott, name: Mott, class: sapper, at: [1180, 2240], facing: south, post: {leash: 480}}
          - {id: osric, name: Osric, class: knight, at: [1150, 2600], facing: south, leader: true, traits: [captain], post: {leash: 520}}
    triggers:
      - when: {phase: 1}
        say:
          - {speaker: Osric, text: "A crown a wheel and a penny a foot! Pay, or go round by the sea."}
          - {speaker: Aldous, text: "Patience goes first, prow to the enemy. The rest of you, walk in her shadow."}
          - {speaker: Odo, text: "Walk, he said, and he is right. I cannot find a mine at a run, except the once."}
      - when: {phase: 3}
        say:
          - {speaker: Odo, text: "I smell slow match. That timber gallery in the middle: be off it when this phase ends."}
      - when: {phase: 4}
        break: [mined_span]
        say:
          - {speaker: Osric, text: "That comes out of the toll, Mott."}
      - when: {death: bailiff}
        say:
          - {speaker: Wren, text: "All that iron in front, and they shut the back with a plank."}
      - when: {phase: 14}
        say:
          - {speaker: Osric, text: "Wake the Duchess. Somebody is on her road."}
          - {speaker: Tobin, text: "That is not a wagon. Wagons do not have ears."}
        reinforcements:
          red:
            - {id: duchess, name: The Duchess, class: elephant, at: [1170, 2940], facing: south}

traits:
  captain:
    name: Captain
    description: Brings a command point in every phase, while on the field.
    when: always
    modifiers: {command_points: 1}
