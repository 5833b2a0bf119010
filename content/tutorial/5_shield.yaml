lessons:
  shield:
    name: Shields and sprinting
    description: Two ways over open ground.
    scenario: lesson_shield
    steps:
      - say: A raised shield is cover that you carry. It hides Aldous from whoever is in front of him.
        task: Press {v} to raise his shield.
        who: aldous
        screen: move
        until: {stance: shield_raised}
      - say: Behind it he can only walk, but Hob sees too little of him to shoot.
        task: Walk to the gold ring, and keep facing Hob.
        who: aldous
        screen: move
        mark: post
        until: {zone: post}
        unless: {event: shot, with: {kind: reaction, target: aldous}}
        retry: Hob saw past the shield. Keep it raised, and walk toward him, not sideways or away.
      - say: >-
          Wren has no shield, and must pass a gap. A sprinter meets fewer tests and is harder to hit, but aims badly
          afterwards. The card at the bottom right compares the gaits.
        task: Hold {shift} and {w} together, and sprint to the gold ring without stopping. Or click Sprint, and then the ring.
        who: wren
        screen: move
        mark: goal
        until: {zone: goal, event: move, with: {gait: sprint}}
        unless: {zone: goal}
        retry: That was only a run. Hold {shift} while she moves, or press {g} until her gait is the sprint.
    summary: Walk behind a shield toward one watcher. Sprint from cover to cover when you do not mean to shoot.

maps:
  practice_gap:
    extends: practice_ground
    walls:
      - {points: [[430, 200], [430, 500]], height: 100}
      - {points: [[430, 730], [430, 1000]], height: 100}

scenarios:
  lesson_shield:
    name: Shields and sprinting
    map: practice_gap
    phase_limit: 99
    zones:
      post: {at: [950, 660], radius: 70}
      goal: {at: [340, 840], radius: 80}
    sides:
      blue:
        name: The Recruits
        command_points: 10
        units:
          - {id: aldous, name: Aldous, class: knight, shield: practice_shield, at: [740, 600], facing: 74}
          - {id: wren, name: Wren, class: skirmisher, weapon: practice_bow, at: [340, 330], facing: north}
      red:
        name: The Instructors
        units: [{id: hob, name: Hob, class: bowman, weapon: practice_bow, at: [1290, 760], facing: 260}]
