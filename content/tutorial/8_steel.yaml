lessons:
  steel:
    name: Steel
    description: The other way to fight hand to hand, with pools of dice.
    scenario: lesson_steel
    enemy: recruit
    side: blue
    seed: 5
    steps:
      - say: >-
          Under the Steel rules a fighter has a pool of ten-sided dice, shown beside the portrait. It must last for two
          exchanges, attacks and defences alike. Aldous will defend himself, and then strike back.
      - say: A stance lasts one exchange. Ged is coming at him, and the defensive one gives two more dice to defend with.
        task: Press {enter} to declare it.
        screen: exchange
        until: {event: declare, with: {unit: aldous, question: stance}}
      - say: Nobody holds the initiative yet, so both choose in secret. Red attacks, and white defends.
        task: Press {enter} to declare each choice, until Ged attacks.
        screen: exchange
        until: {question: defence}
        unless: {event: declare, with: {unit: aldous, choice: red}}
        retry: Red against red means that both strike and neither defends. Choose white this time.
      - say: >-
          Each die that reaches the number beside the defence is a success, and Aldous needs more of them than Ged gets.
          The odds shown are exact, and follow every change.
        task: Press {arrow_left} to roll one die fewer.
        screen: exchange
        until: {key: arrow_left}
      - say: >-
          Win a defence, and the initiative is yours. What you keep back now is all that you have for the second
          exchange. Bold in the list is what Aldous would choose.
        task: Press {enter} to declare each choice, until it is his turn to attack.
        screen: exchange
        until: {question: attack}
      - say: Now Aldous attacks. The numbers on the body are Ged’s armour, and the chance to wound depends on where you aim.
        task: Press {e} to compare another zone.
        screen: exchange
        until: {key: e}
      - say: The more successes he wins by, the worse the wound. {r} brings back his own choice.
        task: Press {enter} to declare each choice, until he strikes.
        screen: exchange
        until: {event: blow, with: {unit: aldous}}
      - say: A wound’s Shock takes dice away at once, and its Pain takes some from every later pool.
        task: Press {j} to go through the blows, die by die.
        until: {key: j}
      - say: "{arrow_left} and {arrow_right} lead to the other exchanges."
        task: Press {space} to go back.
        until: {screen: exchange}
    summary: >-
      For more, choose Duel in the title menu, or Steel when you set up a battle. There soldiers fight their exchanges by
      themselves; press {i} during a soldier’s move to be asked instead.

# Ged hits hard and parries badly, so that defending first is the sound choice, and the answering blow lands.
steel_weapons:
  blunted:
    name: Blunt sword
    swing: {target_number: 6, damage: 0, harm: blunt}
    thrust: {target_number: 7, damage: -1, harm: blunt}
    defence: 5
  padded_mace:
    name: Padded mace
    swing: {target_number: 6, damage: 2, harm: blunt}
    defence: 10

weapons:
  practice_sword: {name: Blunt sword, kind: melee, model: sword, damage: 1, steel: blunted}
  practice_mace: {name: Padded mace, kind: melee, model: mace, damage: 1, steel: padded_mace}

scenarios:
  lesson_steel:
    name: Steel
    map: practice_ground
    ruleset: steel
    duel: true
    phase_limit: 99
    sides:
      red:
        name: The Instructors
        command_points: 1
        units: [{id: ged, name: Ged, class: armsman, weapon: practice_mace, armour: leather, at: [740, 600], facing: west}]
      blue:
        name: The Recruits
        command_points: 1
        units:
          - {id: aldous, name: Aldous, class: knight, weapon: practice_sword, armour: leather, at: [660, 600], facing: east,
             prefers: {attack: bash, defence: parry, share: 0.5}}
