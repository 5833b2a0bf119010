# Every manoeuvre of Steel. docs/steel.md says what each kind of `effect` does with its `amount`.
manoeuvres:
  # The basic attacks, and their heavier kin
  cut:
    name: Cut
    description: A swing with the edge. One more die buys a point of damage.
    basic: true
    needs: [cutting_swing]
    roll: swing
    wound: {zones: &swings [I, II, III, IV, V, VI, VII], heft: 1}
  thrust:
    name: Thrust
    description: The point, which lands first when both strike together.
    basic: true
    needs: [piercing_thrust]
    roll: thrust
    haste: 1
    wound: {zones: &thrusts [VIII, IX, X, XI, XII, XIII, XIV]}
  bash:
    name: Bash
    description: A blunt swing. It bleeds little, and stuns readily.
    basic: true
    needs: [blunt_swing]
    roll: swing
    wound: {zones: *swings}
  spike:
    name: Spike
    description: A blunt jab. It bleeds little, and stuns readily.
    basic: true
    roll: thrust
    wound: {zones: *thrusts, harm: blunt}
  greater_bash: {extends: bash, name: Greater Bash, description: A Bash with a point more damage., basic: false, cost: 1, wound: {damage: 1}}
  greater_spike: {extends: spike, name: Greater Spike, description: A Spike with a point more damage., basic: false, cost: 1, wound: {damage: 1}}
  draw_cut:
    name: Draw Cut
    description: A slice from closer in. Cruel to cloth and leather, weak against mail.
    proficiency: 2
    needs: [blade, cutting_swing]
    roll: swing
    shortens: 1
    wound: {zones: *swings, draw: {soft_armour: 2, soft: 1, curved: 2, hard: -1}}

  # Blows without the edge or point
  punch:
    name: Punch
    description: Easy to land, and light unless the glove is metal.
    needs: [free_hand]
    roll: 5
    unarmed: true
    reach: 1
    wound: {zones: [I, II, III, IV, V, VI, VII, VIII, IX, X, XI, XII, XIII, XIV], damage: -2, metal: gloves}
  kick:
    name: Kick
    description: At the legs or the belly.
    cost: 1
    needs: [standing]
    roll: 7
    unarmed: true
    reach: 2
    wound: {zones: [VIII, IX, X, XI], damage: -1}
  head_butt:
    name: Head Butt
    description: At the face. It never kills, and is better in a helmet.
    cost: 1
    roll: 6
    unarmed: true
    reach: 1
    wound: {zones: [XIII], damage: -1, most: 3, metal: helmet}
  pommel_bash:
    name: Pommel Bash
    description: The hilt, at the chest or head.
    cost: 1
    proficiency: 5
    needs: [blade]
    roll: 7
    reach: 1
    wound: {zones: [XII, XIII]}
  murder_stroke:
    name: Murder Stroke
    description: Swing the sword by its blade, like a hammer. Leaves it in the Half Sword grip.
    cost: 1
    proficiency: 5
    needs: [half_swordable, metal_gloves]
    roll: 6
    reach: 3
    grip: half
    wound: {zones: [IV, V], damage: 2}

  # Attacks that win an advantage
  beat:
    name: Beat
    description: Knock the weapon or shield aside. Next exchange it cannot defend, and the foe loses twice the margin.
    proficiency: 4
    needs: [opening]
    roll: swing
    reach_share: 50%
    effect: beat
    amount: 2
  bind_and_strike:
    name: Bind and Strike
    description: Pin their weapon with the off hand. Next exchange the foe loses the margin in dice, and you strike.
    roll: block
    effect: bind
  disarm:
    name: Disarm
    description: The foe drops the weapon unless it passes a Knockdown roll, less the margin.
    cost: 1
    proficiency: 4
    roll: swing
    effect: disarm
    amount: 8
  hook:
    name: Hook
    description: The foe falls unless it passes a Knockdown roll, less the margin.
    cost: 1
    needs: [hook]
    roll: best
    effect: trip
    amount: 8
  stop_short:
    name: Stop Short
    description: A false start, on Willpower alone. If it works the foe loses dice; if not, it takes the initiative.
    proficiency: 3
    repeats: engagement
    roll: 7
    reach_share: 0
    ignores_stance: true
    met_by: []
    effect: stop_short
  toss:
    name: Toss
    description: Sand in the eyes. The foe loses the margin in dice at once.
    cost: 1
    repeats: seen
    needs: [loose_object]
    roll: 7
    reach_share: 0
    met_by: [off_hand, evasion]
    effect: toss
  grapple:
    name: Grapple
    description: Close to a clinch, with the margin as bonus dice.
    cost: 2
    needs: [free_hand]
    roll: 5
    unarmed: true
    reach: 1
    effect: grapple
  throw:
    name: Throw
    description: The foe falls, and the clinch ends.
    needs: [clinch]
    roll: 7
    unarmed: true
    reach: 1
    effect: throw

  # Attacks delivered as another
  block_and_strike:
    name: Block and Strike
    description: Strike and block at once. The smaller share of dice is half the larger.
    roll: block
    forms: &basic [cut, thrust, bash, spike]
    ignores_stance: true
    effect: guarded
    amount: 2
  master_strike:
    name: Master Strike
    description: Parry and cut in one motion. A parry that wins adds its margin to the cut.
    cost: 6
    cost_with: {longsword: 5}
    proficiency: 15
    needs: [blade]
    roll: parry
    forms: [cut]
    effect: master
    amount: 2
  twitch:
    name: Twitch
    description: Hold dice back in secret. If a parry or block wins by no more, swing again with twice as many.
    cost: 2
    proficiency: 8
    forms: [cut, bash]
    effect: twitch
    amount: 2
  double_attack:
    name: Double Attack
    description: One blow with each weapon, at one foe or two. Each needs its own defence.
    needs: [two_weapons]
    forms: *basic
    effect: double
  evasive_attack:
    name: Evasive Attack
    description: Strike while giving ground. Footwork makes their blow harder, and yours by half as much.
    proficiency: 6
    needs: [red_against_red, room]
    forms: [cut, bash]
    effect: evasive
    amount: 2
  quick_draw:
    name: Quick Draw
    description: Draw and strike in one motion.
    cost: 2
    proficiency: 6
    needs: [sheathed, blade]
    forms: [cut, thrust]
    grip: full
  half_sword:
    name: Half Sword
    description: Grip the blade for a short, sure, heavy thrust. The grip stays.
    cost: 1
    needs: [half_swordable, metal_gloves]
    forms: [thrust]
    grip: half
  full_grip:
    name: Full Grip
    description: Take the sword by the hilt again, and strike.
    cost: 1
    needs: [half_sword]
    forms: [cut, thrust]
    grip: full

  # Feints, made once the defence is declared
  feint_and_thrust:
    name: Feint-and-thrust
    description: Turn the blow into a thrust elsewhere, adding dice at two for one. Their defence stays as it is.
    use: feint
    cost: 1
    repeats: foe
    proficiency: 3
    declared_as: [cut, bash, thrust]
    forms: [thrust]
    amount: 2
  feint_and_cut:
    extends: feint_and_thrust
    name: Feint-and-cut
    description: Turn the cut elsewhere, adding dice at two for one. Their defence stays as it is.
    proficiency: 5
    declared_as: [cut]
    forms: [cut]

  # Defences
  parry:
    name: Parry
    description: Meet the blow with the weapon, and take the initiative.
    use: defence
    roll: parry
  block:
    name: Block
    description: Meet the blow with the shield or second weapon, and take the initiative.
    use: defence
    roll: block
  counter:
    name: Counter
    description: Turn their force on them. Their successes are bonus dice for your next attack, whose form a die picks.
    use: defence
    cost: 2
    needs: [weapon]
    roll: parry
    effect: counter
    follow_ups:
      - {manoeuvres: [cut, bash], aim: I}
      - {manoeuvres: [cut, bash], aim: II}
      - {manoeuvres: [cut, bash], aim: III}
      - {manoeuvres: [cut, bash], aim: IV}
      - {manoeuvres: [cut, bash], aim: V}
      - {manoeuvres: [pommel_bash]}
      - {manoeuvres: [thrust], aim: XIII}
      - {manoeuvres: [thrust], aim: XII}
      - {manoeuvres: [grapple]}
      - {manoeuvres: [disarm]}
  rota:
    extends: counter
    name: Rota
    description: Their successes are bonus dice for your next attack, a swing at the zone that they chose.
    proficiency: 3
    needs: [weapon, against_swing]
    follow_ups: [{manoeuvres: [cut, bash], same_aim: true}]
  expulsion:
    name: Expulsion
    description: Throw their point wide. If you thrust next, they first lose the margin in dice.
    use: defence
    cost: 2
    proficiency: 5
    needs: [blade, against_light]
    light: 4
    roll: parry
    effect: expel
    follow_ups: [{manoeuvres: [thrust]}]
  block_open:
    name: Block Open and Strike
    description: Force their guard open. The margin is bonus dice for your next attack.
    use: defence
    cost: 2
    proficiency: 6
    roll: block
    effect: open
  partial_evade:
    name: Partial Evade
    description: Sway aside. They keep the initiative unless you then pay two dice.
    use: defence
    roll: 7
    evasion: true
    effect: "yield"
    amount: 2
  full_evade:
    name: Full Evade
    description: Leap clear. There is a pause, and you may walk away unharmed.
    use: defence
    needs: [standing, rested, way_out]
    roll: 4
    evasion: true
    ignores_stance: true
    effect: escape
  duck_and_weave:
    name: Duck and Weave
    description: Slip inside. Next exchange you pay no reach cost, and they lose half the dice of this blow.
    use: defence
    roll: 9
    evasion: true
    effect: weave
    amount: 2
  overrun:
    name: Overrun
    description: Evade and strike back at once. If the evasion wins, your blow is not defended.
    use: defence
    cost: 3
    proficiency: 12
    roll: 7
    evasion: true
    forms: *basic
    effect: overrun
  disarming_parry: {extends: disarm, name: Disarming Parry, use: defence, cost: 3, needs: [weapon], roll: parry}
  grappling_defence: {extends: grapple, name: Grappling Defence, use: defence}
  master_parry: {extends: master_strike, name: Master Parry, use: defence}
  quick_parry: {extends: quick_draw, name: Quick Parry, description: Draw and parry in one motion., use: defence, roll: parry, forms: []}
  half_sword_parry: {extends: half_sword, name: Half Sword Parry, description: Grip the blade and parry. The grip stays., use: defence, roll: parry, forms: []}
  struggle:
    name: Struggle
    description: Wrestle for the initiative.
    use: defence
    needs: [clinch]
    roll: 6
    unarmed: true
  break_free: {extends: struggle, name: Break Free, description: "Wrestle loose: the clinch ends in a pause.", effect: break_free}

  # Whole exchanges spent without attacking
  stand_up: {name: Stand Up, description: Get up off the ground., use: recovery, needs: [prone, unpressed], effect: stand}
  pick_up: {name: Pick Up, description: Take up the dropped weapon., use: recovery, needs: [dropped, unpressed], grip: full}
  draw:
    name: Draw
    description: Draw the weapon. Meanwhile you can only evade or block.
    use: recovery
    needs: [sheathed]
    met_by: [off_hand, evasion]
    grip: full
