lessons:
  review:
    name: Reading the review
    description: Who shot you, why, and what you could have done.
    scenario: lesson_review
    pause: new_shooter
    steps:
      - say: Three instructors stand ahead. When one of them fires, the game stops and shows why.
        task: Run toward the gold ring.
        who: maud
        screen: move
        mark: post
        until: {screen: review}
      - say: >-
          This is the review. The lines are the watcher's rays of sight, and the card at the top left shows what they
          reached. The sheet above says why each enemy fired, or did not.
        task: Press {tab} for the next watcher.
        screen: review
        until: {key: tab}
      - say: Each watcher that held its fire has a reason, such as looking away, or seeing too little. Any of them can save you.
        task: Press {tab} again for another.
        screen: review
        until: {key: tab}
      - say: The foot of the sheet says what you could have done instead.
        task: Press {space} to go on.
        screen: review
        until: {screen: move}
      - say: The review is there at any time, for the enemy's moves too.
        task: Press {y} to open it again.
        screen: move
        until: {screen: review}
      - say: "{arrow_left} and {arrow_right} step to the other exposure tests."
        task: Press {space} when you have seen enough.
        screen: review
        until: {screen: move}
    summary: No shot is a mystery. Press {y} to ask why. Settings choose how often the game stops by itself.

maps:
  practice_yard:
    extends: practice_ground
    walls: [{points: [[800, 330], [800, 640]], height: 54}]

scenarios:
  lesson_review:
    name: Reading the review
    map: practice_yard
    phase_limit: 99
    zones: {post: {at: [700, 700], radius: 80}}
    sides:
      blue:
        name: The Recruits
        units: [{id: maud, name: Maud, class: bowman, weapon: practice_bow, at: [700, 250], facing: north}]
      red:
        name: The Instructors
        units:
          - {id: hob, name: Hob, class: bowman, weapon: practice_bow, at: [720, 1120], facing: south}
          - {id: tam, name: Tam, class: bowman, weapon: practice_bow, at: [430, 1000], facing: north}
          - {id: ged, name: Ged, class: bowman, weapon: practice_bow, at: [1060, 900], facing: 220}
