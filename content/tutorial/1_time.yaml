lessons:
  time:
    name: Time moves when you do
    description: Move a soldier, shoot, and end the phase.
    scenario: lesson_time
    steps:
      - say: This is the command view. Each command point lets one soldier move and take one action.
        task: Press {enter} to activate Maud. Every key in the bar below can also be clicked.
        screen: command
        until: {event: activation}
      - say: She can go anywhere inside the blue outline.
        task: Hold {w} to run to the gold ring; {arrow_left} and {arrow_right} or the mouse steer. Or click the ring.
        who: maud
        screen: move
        mark: post
        until: {zone: post}
      - say: >-
          When Maud stops, the whole world stops, so think for as long as you like. Each time the red bar at the bottom
          left fills, enemies who see her may shoot.
        task: Hold {space} to let time pass, and watch the red bar fill twice.
        who: maud
        screen: move
        until: {event: exposure_test, with: {gait: none}, times: 2}
      - say: Hob has his back to her. The closed eye over him means that he has not noticed her.
        task: Press {f} to take aim at him.
        who: maud
        screen: move
        mark: hob
        until: {screen: aim}
      - say: The card gives the true chance to hit. A shot from behind is surer, and is never answered.
        task: Press {enter} to shoot.
        who: maud
        screen: aim
        until: {event: shot, with: {kind: attack}, times: 2}
      - say: That was her one action. She could still use the movement that is left.
        task: Press {enter} to finish her activation.
        screen: move
        until: {screen: facing}
      - say: In the enemy's phase she fires on her own at whoever moves in front of her.
        task: She already faces Hob. Press {enter} to confirm.
        screen: facing
        until: {event: end_activation}
      - say: Another point would move her again, but less far. When you are done, the enemy has its turn.
        task: Press {x} to end your phase.
        screen: command
        until: {event: phase}
    summary: Spend a command point, move, act once, and finish. Time passes only while your soldier moves or waits.

maps:
  practice_range:
    extends: practice_ground
    paint: [{look: road, points: [[700, 0], [700, 1664]], width: 130}]

scenarios:
  lesson_time:
    name: Time moves when you do
    map: practice_range
    phase_limit: 99
    zones: {post: {at: [700, 620], radius: 100}}
    sides:
      blue:
        name: The Recruits
        units: [{id: maud, name: Maud, class: bowman, weapon: practice_bow, at: [700, 250], facing: north}]
      red:
        name: The Instructors
        units: [{id: hob, name: Hob, class: bowman, weapon: practice_bow, at: [740, 1080], facing: north}]
