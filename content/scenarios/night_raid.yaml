scenarios:
  night_raid:
    name: The Night Raid
    description: >-
      Take the Reavers' powder store, and keep it for one phase, before the sun is up. Their sentries see far into the
      lamplight and little beyond it. Crawl through the grass, and leave them alive if you can: each who falls wakes
      another.
    map: powder_mill
    light: night
    phase_limit: 18
    camps:
      store: {name: the powder store, at: [1152, 2300], radius: 150, owner: red}
    sides:
      blue:
        name: The Raiders
        command_points: 7
        orders: [rally, scout, brace, forced_march, second_wind]
        objectives: [{kind: hold, camp: store, phases: 1}]
        deployment: {at: [1150, 260], radius: 300}
        units:
          - {id: wren, name: Wren, class: skirmisher, at: [930, 330], facing: north}
          - {id: tobin, name: Tobin, class: armsman, at: [1040, 330], facing: north}
          - {id: vesper, name: Vesper, class: dimochai, at: [1260, 330], facing: north}
          - {id: isolde, name: Isolde, class: sharpshooter, at: [1370, 330], facing: north}
          - {id: corvo, name: Corvo, class: pirate_captain, at: [1095, 230], facing: north}
          - {id: yrsa, name: Yrsa, class: halvlik, at: [1205, 230], facing: north}
      red:
        name: The Ash Reavers
        command_points: 4
        orders: [rally, volley, brace]
        objectives: [{kind: survive, phases: 18}]
        deployment: {at: [1152, 2150], radius: 420}
        units:
          - {id: nix, name: Nix, class: skirmisher, at: [1190, 1180], facing: south, post: {at: [1190, 1180], leash: 100}}
          - {id: fenn, name: Fenn, class: bowman, at: [770, 1900], facing: 210, post: {at: [770, 1900], leash: 120}}
          - {id: jory, name: Jory, class: skirmisher, at: [1530, 1900], facing: 150, post: {at: [1530, 1900], leash: 120}}
          - {id: brann, name: Brann, class: armsman, at: [1152, 1900], facing: south, post: {at: [1152, 2050], leash: 300}}
          - {id: sable, name: Sable, class: sharpshooter, at: [1250, 2240], facing: south, post: {at: [1152, 2250], leash: 300}}
          - {id: skarde, name: Skarde, class: huscarl, at: [1060, 2330], facing: south, post: {at: [1152, 2200], leash: 600}}
    traps:
      - {name: Snare, at: [690, 2185], radius: 30, side: red, effects: [{damage: 15, status: hobbled}]}
    triggers:
      - when: {phase: 1}
        say:
          - {speaker: Corvo, text: "Six of them awake, and all staring at their own lamps."}
          - {speaker: Wren, text: "Then we go on our bellies. And nobody shoots from the dark unless he wants it shot back into."}
      - when: {death: nix}
        say: [{speaker: Hakon, text: "Nix? Nix! Somebody is on the road."}]
        reinforcements:
          red: [{id: hakon, name: Hakon, class: huscarl, at: [1500, 2340], facing: south, post: {at: [1152, 2150], leash: 500}}]
      - when: {death: fenn}
        say: [{speaker: Pell, text: "The west wall has gone quiet. I do not like it."}]
        reinforcements:
          red: [{id: pell, name: Pell, class: slavus, at: [1440, 2280], facing: west, post: {at: [1152, 2150], leash: 500}}]
      - when: {death: jory}
        say: [{speaker: Sigrun, text: "That was Jory. Up, and bring your spears!"}]
        reinforcements:
          red: [{id: sigrun, name: Sigrun, class: gestir, at: [1540, 2280], facing: south, post: {at: [1152, 2150], leash: 500}}]
      - when: {capture: store}
        say: [{speaker: Corvo, text: "It is all here, and dry. Hold the door while I lay the match."}]
      - when: {phase: 11}
        light: dusk
        say: [{speaker: Yrsa, text: "The sky is going grey. Whatever we mean to do, do it now."}]
      - when: {phase: 14}
        light: day
        say: [{speaker: Osric, text: "Sunrise, and the relief is on time. What is that in the grass?"}]
        reinforcements:
          red: [{id: osric, name: Osric, class: knight, at: [1400, 2420], facing: south}]
