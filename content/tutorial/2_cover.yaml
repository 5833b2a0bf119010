lessons:
  cover:
    name: Cover and exposure
    description: Why you are shot at, and how not to be.
    scenario: lesson_cover
    steps:
      - say: Now Hob is watching. Whenever the red bar fills he makes an exposure test. If he sees more than half of Maud, he shoots.
        task: Hold {space}, and let him. His arrows are padded.
        who: maud
        screen: move
        mark: hob
        until: {event: shot, with: {kind: reaction}}
      - say: That was reaction fire, and it costs the enemy nothing. The marks on the ground ahead foretell where it will come.
        task: Run to the gold ring behind the low wall.
        who: maud
        screen: move
        mark: wall
        until: {zone: wall}
      - say: >-
          Standing, she still shows more than half of herself over the wall. Getting down takes a moment, so Hob may have
          one last shot. Crouching out of sight, or as you finish, is free of that risk.
        task: Press {c} to crouch.
        who: maud
        screen: move
        until: {stance: crouched}
      - say: Close behind the wall, he now sees little but her head.
        task: Stay crouched in the ring and hold {space}. He holds his fire.
        who: maud
        screen: move
        mark: wall
        until: {event: exposure_test, with: {verdict: covered}, times: 3}
      - say: You never have to guess where it is safe.
        task: Press {o} to paint the danger on the ground.
        who: maud
        screen: move
        until: {key: o}
      - say: Hob would fire on the coloured ground. Point at any place, and the card at the bottom right foretells the way there.
        task: Press {enter} to finish. She stays crouched through the enemy's phase.
        screen: move
        until: {screen: facing}
      - task: Press {enter} to confirm.
        screen: facing
        until: {event: end_activation}
    summary: A watcher fires only if it sees more than half of you. End every move behind cover, and crouch.

maps:
  practice_wall:
    extends: practice_ground
    walls: [{points: [[560, 700], [840, 700]], height: 34}]

scenarios:
  lesson_cover:
    name: Cover and exposure
    map: practice_wall
    phase_limit: 99
    zones: {wall: {at: [700, 650], radius: 56}}
    sides:
      blue:
        name: The Recruits
        units: [{id: maud, name: Maud, class: bowman, weapon: practice_bow, at: [700, 330], facing: north}]
      red:
        name: The Instructors
        units: [{id: hob, name: Hob, class: bowman, weapon: practice_bow, at: [740, 1090], facing: south}]
