lessons:
  bait:
    name: Baiting the queue
    description: Let a sturdy soldier draw the shots.
    scenario: lesson_bait
    steps:
      - say: >-
          Two crossbows cover the road that Wren must cross. At each test one more watcher opens fire, and a crossbow has a
          single bolt. Brann wears mail, and can spare the health.
        task: Run Brann into the gold ring and hold {space} there until both have fired.
        who: brann
        screen: move
        mark: road
        until: {event: shot, with: {kind: reaction, target: brann}, times: 2}
        unless: {event: shot, with: {kind: reaction, target: wren}}
        retry: They shot at Wren. Send Brann first.
      - say: >-
          Both are empty now. They reload as time passes, or when a new phase begins. These two are very slow; in a battle
          you have only a few seconds, so cross at once.
        task: Run Wren across to the gold ring.
        who: wren
        screen: move
        mark: goal
        until: {zone: goal}
        unless: {event: shot, with: {kind: reaction, target: wren}}
        retry: They had reloaded. Cross in the same phase as the bait, and do not dawdle.
    summary: Watchers spend their shots on whoever moves first, and keep firing while they can. Lead with armour, and follow with the frail.

maps:
  practice_road:
    extends: practice_ground
    paint: [{look: road, points: [[0, 640], [1408, 640]], width: 240}]
    walls:
      - {points: [[400, 900], [620, 900]], height: 100}

scenarios:
  lesson_bait:
    name: Baiting the queue
    map: practice_road
    phase_limit: 99
    zones:
      road: {at: [760, 560], radius: 80}
      goal: {at: [510, 810], radius: 80}
    sides:
      blue:
        name: The Recruits
        command_points: 10
        units:
          - {id: brann, name: Brann, class: armsman, armour: mail, at: [760, 270], facing: north}
          - {id: wren, name: Wren, class: skirmisher, weapon: practice_bow, at: [510, 250], facing: north}
      red:
        name: The Instructors
        units:
          - {id: hob, name: Hob, class: bowman, weapon: practice_crossbow, at: [820, 1080], facing: south}
          - {id: tam, name: Tam, class: bowman, weapon: practice_crossbow, at: [980, 1020], facing: 200}
