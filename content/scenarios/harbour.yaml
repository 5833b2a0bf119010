scenarios:
  harbour:
    name: Saltgate Harbour
    description: >-
      Captain Corvo means to sail with the town's silver. Bring him down, and keep your own captain alive.
      The quay is open, the alleys are blind, and the upper street looks down on both.
    map: harbour
    phase_limit: 24
    sides:
      blue:
        name: The Harbour Guard
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [kill_leader]
        deployment: {at: [1000, 320], radius: 260}
        units:
          - {id: aldous, name: Aldous, class: knight, at: [945, 380], facing: north, leader: true}
          - {id: tobin, name: Tobin, class: armsman, at: [1055, 380], facing: north}
          - {id: maud, name: Maud, class: bowman, at: [835, 380], facing: north}
          - {id: wren, name: Wren, class: skirmisher, at: [1165, 380], facing: north}
          - {id: ignis, name: Ignis, class: flammite, at: [945, 290], facing: north}
          - {id: varro, name: Varro, class: gestir, at: [1055, 290], facing: north}
      red:
        name: The Gull's Crew
        command_points: 6
        orders: [rally, volley, scout, brace, forced_march, second_wind]
        objectives: [kill_leader]
        deployment: {at: [1100, 2360], radius: 360}
        units:
          - {id: corvo, name: Corvo, class: pirate_captain, at: [1150, 2450], facing: south, leader: true}
          - {id: nix, name: Nix, class: skirmisher, at: [940, 2300], facing: south}
          - {id: sable, name: Sable, class: sharpshooter, at: [380, 2100], facing: south}
          - {id: jory, name: Jory, class: skirmisher, at: [1680, 2160], facing: south}
          - {id: vesper, name: Vesper, class: dimochai, at: [820, 2300], facing: south}
          - {id: skarde, name: Skarde, class: huscarl, at: [1060, 2320], facing: south}
    triggers:
      - when: {death: sable}
        say: [{speaker: Corvo, text: "That was the best eye on the coast. You will pay for it."}]
