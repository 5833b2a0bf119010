lessons:
  first_battle:
    name: A first battle
    description: Four of yours against three raiders, who fight back.
    scenario: lesson_battle
    enemy: recruit
    pause: hits
    steps:
      - say: >-
          These raiders fight back, and you see only those whom your soldiers see. You get six command points a phase,
          but whoever opens a battle starts with half.
      - say: >-
          Spend your three points on bringing soldiers up behind the farmyard walls. Shoot if anyone is in range, and finish
          facing the enemy. Then end the phase. A soldier who halts on the way, at a shot or a sighting, goes on with {n}.
      - until: {event: phase, with: {side: red}}
      - say: In their phase, your soldiers fire on their own.
        task: Watch, or press {space} to fast-forward.
        until: {event: phase, with: {side: blue}}
      - say: >-
          Every point buys another attack, even by the same soldier. Set everyone on one enemy until it falls, and get near
          enough for good odds. A swordsman must first go and stand beside the enemy, or have a straight run to charge.
      - say: >-
          During a move, {m} shows the field from above, where it is easiest to plan a way. {e} lists the soldier’s skills
          and other actions. Rest the pointer on any word that you do not know.
      - until: {event: end}
    summary: >-
      That is the heart of it. Larger battles add orders, reserves and camps to capture. One lesson remains, on
      swordplay with dice. Quick battle and the Campaign are in the title menu.

items:
  worn_gear: {name: Worn gear, description: Nicked blades and slack strings., modifiers: {damage: 60%}}

maps:
  practice_farm:
    name: The Home Farm
    size: [1600, 1920]
    bumps: {height: 5}
    paint:
      - {look: road, points: [[800, 0], [760, 900], [860, 1920]], width: 120}
      - {look: field, at: [1290, 900], size: [380, 460]}
    walls:
      - {points: [[470, 640], [690, 650]], height: 38}
      - {points: [[880, 660], [1100, 640]], height: 38}
      - {points: [[980, 1240], [1160, 1220]], height: 38}
    props:
      - {prop: cottage, at: [270, 1050], angle: 80}
      - {prop: cart, at: [560, 1200], angle: 20}
      - {prop: haystack, at: [1330, 620]}
      - {prop: well, at: [330, 500]}
      - {prop: oak, at: [150, 1600]}
      - {prop: oak, at: [1450, 1550]}
      - {prop: fruit_tree, at: [1420, 250]}

scenarios:
  lesson_battle:
    name: A first battle
    description: Three raiders have come to the farm. Get into the farmyard, and drive them off.
    map: practice_farm
    phase_limit: 40
    zones: {yard: {name: the farmyard, at: [790, 900], radius: 450}}
    sides:
      blue:
        name: The Recruits
        command_points: 6
        objectives: [{kind: reach, zone: yard}]
        units:
          - {id: maud, name: Maud, class: bowman, at: [600, 330], facing: north}
          - {id: wren, name: Wren, class: skirmisher, at: [990, 330], facing: north}
          - {id: brann, name: Brann, class: armsman, at: [860, 280], facing: north}
          - {id: aldous, name: Aldous, class: knight, at: [730, 350], facing: north}
      red:
        name: The Raiders
        command_points: 2
        units:
          - {id: nix, name: Nix, class: skirmisher, at: [700, 1480], facing: south, items: [worn_gear]}
          - {id: fenn, name: Fenn, class: bowman, at: [1060, 1500], facing: south, items: [worn_gear]}
          - {id: grim, name: Grim, class: armsman, at: [880, 1560], facing: south, items: [worn_gear]}
    triggers:
      - {when: {zone: yard, side: blue}, before_win: blue, objectives: {blue: [rout]}}
