lessons:
  zones:
    name: Zones of control
    description: Getting past a spear, and getting at it.
    scenario: lesson_zones
    steps:
      - say: Ged holds the gate with a spear. The dashed red ring is his zone of control, and it stops a soldier like a wall.
        task: Run Wren to the gold ring at its edge.
        who: wren
        screen: move
        mark: edge
        until: {zone: edge}
      - say: She can force her way through, at a price.
        task: Close to the red ring, press {x} to run through.
        who: wren
        screen: move
        until: {key: x}
      - say: He may strike while she is inside, and gets a free blow as she leaves. If the ring stops her, press {x} again.
        task: Run past him to the gold ring.
        who: wren
        screen: move
        mark: goal
        until: {event: shot, with: {opportunity: true}}
        unless: {zone: goal}
        retry: She got by before he had seen her. Once more, a little more slowly.
      - say: A hit there ends her move, so it is a gamble. The other way in is to attack, as Hakon will with his axe.
        task: Press {f} to aim at Ged.
        who: hakon
        screen: move
        mark: ged
        until: {screen: aim}
      - say: >-
          A charge runs in and strikes. It fails if he is hit before he gets there, and the card says how likely that is.
          Once they are engaged, neither can shoot.
        task: Press {enter} to attack.
        who: hakon
        screen: aim
        until: {event: shot, with: {kind: attack, unit: hakon}}
    summary: A melee weapon bars the ground around it. Go round, attack, or risk a parting blow. Your own spears bar the enemy too.

maps:
  practice_gate:
    extends: practice_ground
    paint: [{look: road, points: [[700, 0], [700, 1664]], width: 130}]
    walls:
      - {points: [[0, 760], [550, 760]], height: 80, look: palisade}
      - {points: [[850, 760], [1408, 760]], height: 80, look: palisade}

scenarios:
  lesson_zones:
    name: Zones of control
    map: practice_gate
    phase_limit: 99
    zones:
      edge: {at: [640, 584], radius: 40}
      goal: {at: [640, 1080], radius: 70}
    sides:
      blue:
        name: The Recruits
        command_points: 10
        units:
          - {id: wren, name: Wren, class: skirmisher, weapon: practice_bow, at: [640, 300], facing: north}
          - {id: hakon, name: Hakon, class: huscarl, at: [780, 300], facing: north}
      red:
        name: The Instructors
        units: [{id: ged, name: Ged, class: gestir, weapon: practice_spear, at: [720, 760], facing: south}]
