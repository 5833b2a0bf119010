lessons:
  steel:
    name: Steel
    description: The other way to fight hand to hand, with pools of dice.
    scenario: lesson_steel
    enemy: recruit
    seed: 1
    steps:
      - say: >-
          Under the Steel rules a fighter has a pool of dice, shown beside the portrait. It must last for two exchanges,
          attacks and defences alike.
      - say: A stance lasts one exchange. Maud means to attack, so the offensive one gives her two dice for nothing.
        task: Press {enter} to declare it.
        screen: exchange
        until: {event: declare, with: {unit: maud, question: stance}}
      - say: Nobody holds the initiative yet, so both choose in secret. If both choose red, both strike and neither defends.
        task: Press {enter} to declare your colour.
        screen: exchange
        until: {event: colours}
      - say: >-
          Each die that reaches the number beside the manoeuvre is a success. The more you win by, the worse the wound.
          The figures are exact, and follow every change.
        task: Press {d} to put in another die.
        screen: exchange
        until: {key: arrow_right}
      - say: The numbers on the body are armour. Aim where there is least.
        task: Press {e} to try another zone.
        screen: exchange
        until: {key: e}
      - say: What you keep back is all that you will have for the second exchange. Bold in the list is what Maud would do.
        task: Press {enter} to declare each choice.
        screen: exchange
        until: {event: declare, with: {unit: ged, question: attack}}
      - say: Now he has the initiative. Win the defence and it is yours again; a tie only keeps you whole.
        task: Press {enter} to declare each choice.
        screen: exchange
        until: {event: blow, with: {unit: ged}}
      - say: A wound's Shock takes dice at once, and its Pain takes some from every pool after.
        task: Press {j} to go through the blows, die by die.
        until: {key: j}
      - say: The arrows lead to the other exchanges.
        task: Press {space} to go back.
        until: {screen: exchange}
    summary: >-
      Choose Steel when you set up a battle, or Duel in the title menu. In a battle, soldiers fight by their preferences
      until you tell them to ask you.

steel_weapons:
  waster:
    name: Wooden sword
    swing: {target_number: 6, damage: -1, harm: blunt}
    thrust: {target_number: 7, damage: -1, harm: blunt}
    defence: 6

weapons:
  practice_sword: {name: Wooden sword, kind: melee, model: sword, damage: 1, steel: waster}

scenarios:
  lesson_steel:
    name: Steel
    map: practice_ground
    ruleset: steel
    duel: true
    phase_limit: 99
    sides:
      blue:
        name: The Recruits
        command_points: 1
        units: [{id: maud, name: Maud, class: knight, weapon: practice_sword, at: [660, 600], facing: east}]
      red:
        name: The Instructors
        command_points: 1
        units: [{id: ged, name: Ged, class: samnian, weapon: practice_sword, armour: mail, at: [740, 600], facing: west}]
