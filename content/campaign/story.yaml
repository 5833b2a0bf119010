# Forty names: 9 come home after the ford, 12 by the wood or the harbour, 14 from the quarry and 5 from the arena.
campaigns:
  warband:
    name: Forty Names
    description: >-
      Raiders have carted off forty people from Ashwell, and an innkeeper has chalked up every name. Lead the few who
      go after them, through eight battles.
    company: [aldous, wren, maud, tobin, pell, skarde]
    credits: 60
    wound: fresh_wound
    stock: {leather: 50, knife: 40, whetstone: 110, good_boots: 90, oak_charm: 110}
    levels:
      experience: [60, 80, 100, 120, 150, 180, 220, 260, 300]
    recruits:
      price: 140
      names: [Edda, Cuthbert, Ness, Alwin, Sorrel, Dunstan, Hild, Osk, Merrin, Tansy, Leof, Bryony, Garth, Ilse, Wystan, Agnes]
      traits: [oathbound, slippery, poacher, sleepless, skittish, stubborn, loner, show_off]

    characters:
      hesper:
        name: Hesper
        description: Twenty years a sergeant, and twenty an innkeeper. She keeps the purse and the slate.
      osric:
        name: Margrave Osric
        class: knight
      aldous:
        name: Aldous
        class: knight
        description: Dismissed from the Margrave's guard for asking where the night carts went. He has been drinking at Hesper's since.
        traits: [oathbound]
        items: [broken_badge]
        cry: Leave me. No, on reflection, do not.
        epitaph: Aldous was buried with the broken badge. Hesper wrote off his bill, and then sat looking at the page.
        epilogue: Aldous is offered the command of the guard. He accepts, and has a window cut in every cart.
      wren:
        name: Wren
        class: skirmisher
        description: Nineteen, and the fastest runner in the valley. The last name on the slate is her brother Finch.
        traits: [slippery]
        items: [tin_whistle]
        cry: It is nothing, I only need a moment. Why will my legs not work?
        epitaph: Wren had got further than anyone, as usual. Hesper has the whistle now, to give to Finch.
        epilogue: Wren gives Finch back his whistle. By the second day of the walk home, she regrets it.
      maud:
        name: Maud
        class: bowman
        description: A grandmother of seven, and a poacher for longer than that. Three of the seven were taken.
        traits: [poacher]
        cry: Sixty years, and shot by an amateur.
        epitaph: Maud lies under an oak on the Margrave's land, where she had always spent her nights.
        epilogue: Maud is made warden of the forest, since nobody else knows where all the snares are.
      tobin:
        name: Tobin
        class: armsman
        description: Ashwell's night watchman. He was asleep when the raiders came, and has hardly slept since.
        traits: [sleepless]
        items: [watch_bell]
        cry: I am not sleeping. Tell them that I was not sleeping.
        epitaph: Tobin never knew that nobody blamed him. They had all meant to say so.
        epilogue: Tobin hangs the clapper back in its bell, and sleeps for two days. The whole village goes about on tiptoe.
      pell:
        name: Pell
        class: slavus
        description: He sewed up gladiators for eleven years, and then ran. He is terrified, and he came anyway.
        traits: [skittish]
        items: [iron_collar]
        cry: Press on it, hard, and do not tell me what colour it is.
        epitaph: Pell was afraid at every step of the road, and took every one of them.
        epilogue: Pell opens a surgery in Ashwell. It has three doors, and he never needs to run out of any.
      skarde:
        name: Skarde
        class: huscarl
        description: He came with the raiders, saw what the cargo was, and stayed to put out the mill.
        traits: [stubborn]
        cry: Ha. That was a good one. Who taught him that?
        epitaph: Nobody in Ashwell had quite forgiven Skarde. The miller carved his stone for nothing.
        epilogue: Skarde rebuilds the mill, alone and rather badly. In the spring someone leaves him a loaf.
      varro:
        name: Varro
        class: gestir
        description: She worked the ferry until she refused a fare. She has an opinion on every knot.
        traits: [show_off]
        cry: Ferrywoman overboard.
        epitaph: Varro was given to the river, in a boat tied with a knot that she would have criticised.
        epilogue: Varro goes back to her ferry. Anyone from Ashwell crosses free, but has to hear the story.
      yrsa:
        name: Yrsa
        class: halvlik
        description: Born in Wolfden Wood, and not much for roofs or conversation.
        traits: [loner]
        cry: Quietly. They will hear you coming.
        epitaph: Yrsa's grave is not marked. She had asked for that, in one of her longer speeches.
        epilogue: Yrsa leaves without a word. Every winter, a deer is found hanging on the inn's door.
      lucan:
        name: Lucan
        class: sharpshooter
        description: The best eye on the coast. He has broken every law of the sea but one.
        traits: [loner]
        cry: Mind the musket. It is worth more than I am.
        epitaph: Lucan left his musket to whoever could hit anything with it. It is still over the bar.
        epilogue: Lucan takes the Gull as his back pay. He carries brandy and lace, and looks in the hold himself.
      ignis:
        name: Ignis
        class: flammite
        description: The arena's fire-eater, locked up for a performance that got out of hand.
        traits: [show_off]
        cry: Do not worry. It only looks as if I have gone out.
        epitaph: Ignis had a pyre that could be seen from the coast. It would have been thought adequate.
        epilogue: Ignis becomes Ashwell's baker. The bread is very dark.
      castor:
        name: Castor
        class: samnian
        description: Twice the champion of the arena, twice promised his freedom, and sent to the quarry for mentioning it.
        traits: [stubborn]
        items: [wooden_sword]
        cry: Thumbs up, everybody. Please.
        epitaph: Castor died free, which he had been promised, and on a field of his own choosing, which he had not.
        epilogue: Castor has the arena ploughed and sown with beans. The ash turns out to be good for them.

    missions:
      ashwell:
        scenario: warband_ashwell
        par: 7
        experience: 360
        credits: 260
        next: [ford]
        briefing:
          - text: They came to Ashwell an hour before dawn, with six carts. They took no silver and no cattle. They took people.
          - {speaker: hesper, text: "Forty. I have been to every door, and I have put them on the slate where I keep what I am owed. I always collect, Captain."}
          - {speaker: wren, text: "Finch is eight. He has no shoes on. Why are we still standing here?"}
          - {speaker: skarde, text: "Because some of my old shipmates are in your cellars, and they know which road the carts took. I will point them out. With the axe."}
          - {speaker: hesper, text: "I will mind the mule. They only shoot at what they can see, so go from wall to wall."}
        debriefing:
          - {speaker: maud, text: "That one had thirty crowns in his boot, new minted. Since when are raiders paid in advance?"}
          - {speaker: aldous, text: "I have seen such carts before, leaving the city by night. I asked about them. It is why I have so much free time."}
          - {speaker: hesper, text: "North, by Heron Ford. What you have learnt today, spend on drill; what you have found, spend through me."}

      ford:
        scenario: warband_ford
        par: 9
        experience: 440
        credits: 340
        joins: [varro]
        stock: {brigandine: 110, javelin: 120, fine_gloves: 130}
        next: [shrines]
        briefing:
          - text: One cart broke an axle in the river. The rest went on, and left a rearguard with it.
          - {speaker: maud, text: "Bows on the far bank, and two hundred paces of nothing in front of them. I would not cross there if I were a duck."}
          - {speaker: pell, text: "I have smoke. I mention it because I would very much like to be behind some."}
          - {speaker: hesper, text: "We need their camp, not their heads. Stand in it with nobody to argue, and it is ours."}
        debriefing:
          - text: There are nine people in the broken cart. Hesper wets her thumb and rubs out nine names.
          - {speaker: varro, text: "They wanted six carts ferried, no questions. I asked one. Have you room for a spear?"}
          - {speaker: wren, text: "He is not here. They say that he bit somebody, and was moved to the front cart."}
          - {speaker: hesper, text: "Thirty-one. These nine cannot walk far. There are some old shrines up the road."}

      shrines:
        scenario: warband_shrines
        par: 8
        experience: 520
        credits: 400
        reveals: [surgery]
        stock: {mail: 120, fire_pot: 160}
        next: [wood, harbour]
        briefing:
          - text: The shrine-keepers have soup, blankets and no gate. At dusk, there are torches on the north road.
          - {speaker: skarde, text: "They are paid by the head, on delivery. You have nine heads of theirs. They will come from more than one side."}
          - {speaker: tobin, text: "I will take the watch. All of it. Please."}
          - {speaker: hesper, text: "Nobody gets into that camp. Leave someone standing in it, and end every move facing the dark."}
        debriefing:
          - text: The sun comes up. Not one of the nine has so much as woken.
          - {speaker: tobin, text: "They slept through it. They thought that it was safe to, with me on watch."}
          - {speaker: pell, text: "The keepers have lent me a book of surgery. I have been doing several things wrong."}
          - {speaker: hesper, text: "The tracks part here. Two carts went into Wolfden Wood and two to Saltgate, twelve people each way by the ruts. We can catch one pair. The others we shall have to find wherever they end up."}

      wood:
        scenario: warband_wood
        par: 9
        experience: 600
        credits: 380
        joins: [yrsa]
        reveals: [woodcraft]
        spoils: [grey_cloak]
        stock: {grey_cloak: 180, short_bow: 90}
        next: [fen]
        briefing:
          - text: The forest road is sunk between two banks, and the thickets come down to its edge.
          - {speaker: maud, text: "No birds. I have made that silence myself, and it was never good news for the deer."}
          - {speaker: hesper, text: "It is bait, and we are going to take it. But nobody need get there first and alone."}
        debriefing:
          - text: Twelve more names come off the slate. In Audun's pack is a safe-conduct for six carts, sealed with a crow.
          - {speaker: aldous, text: "That is the Margrave's seal. I used to stand behind him while he used it."}
          - {lost: aldous, speaker: hesper, text: "The same crow as on Aldous's badge. So that is where the Margrave's night carts go."}
          - {speaker: yrsa, text: "You walk like cattle. I will show you how not to."}
          - {speaker: hesper, text: "Nineteen. And a rider has come, very civil. The Margrave has heard of our trouble, and would like to talk."}

      harbour:
        scenario: warband_harbour
        par: 9
        experience: 480
        credits: 620
        joins: [lucan]
        spoils: [powder_horn]
        stock: {pistol: 150, spyglass: 60}
        next: [fen]
        briefing:
          - text: The Gull lies at Saltgate with her sails loosed. The harbour master has been paid to be at lunch.
          - {speaker: varro, text: "She will have water under her in an hour, and after that you may as well chase the moon."}
          - {speaker: hesper, text: "A crew does not sail without its captain. Never mind the rest, and do not dawdle."}
        debriefing:
          - text: Twelve people climb out of the hold. In Corvo's cabin is a safe-conduct for six carts, sealed with a crow.
          - {speaker: aldous, text: "That is the Margrave's seal. I used to stand behind him while he used it."}
          - {lost: aldous, speaker: hesper, text: "The same crow as on Aldous's badge. So that is where the Margrave's night carts go."}
          - {speaker: lucan, text: "I appear to be out of work. I do not cook, and I do not miss."}
          - {speaker: hesper, text: "Nineteen. And a rider has come, very civil. The Margrave has heard of our trouble, and would like to talk."}

      fen:
        scenario: warband_fen
        side: blue
        par: 8
        experience: 680
        credits: 480
        stock: {fine_mail: 220}
        next: [fort]
        briefing:
          - text: The Margrave has pitched a pavilion in Bittern Fen, and laid a table for two.
          - {speaker: osric, text: "A city is kept quiet by games, and games use people up. I could take them from the city, which would riot, or from Ashwell, of which nobody has heard. Give me that paper, and go home with what you have."}
          - {speaker: hesper, text: "Nineteen, my lord. I can read them to you."}
          - {speaker: osric, text: "No need. Do finish the wine."}
          - {speaker: maud, text: "He has left his hat. And those reeds have just coughed."}
          - {lost: aldous, speaker: hesper, text: "Aldous would have smelt this a mile off. I should have, too."}
          - {speaker: hesper, text: "They will shoot first. There are boats at the north landing, and it takes four to get them off the mud."}
        debriefing:
          - text: The boats slide into the mist. For a long time nobody says anything.
          - {speaker: skarde, text: "I have robbed people on three coasts, and I never once laid a table first."}
          - {speaker: hesper, text: "A man like that writes everything down. Where does he keep his books?"}
          - {speaker: aldous, text: "Crow's Crown. It has never been taken. I have always thought that was because nobody wanted it."}
          - {lost: aldous, speaker: hesper, text: "No, I know. Aldous used to grumble about carrying them up to Crow's Crown."}

      fort:
        scenario: warband_fort
        par: 11
        experience: 760
        credits: 560
        joins: [ignis]
        spoils: [fluted_plate]
        next: [quarry]
        briefing:
          - text: Crow's Crown stands on a crag, with one ramp. Somewhere inside is a book that says where nineteen people went.
          - {speaker: aldous, text: "The ramp is for people whom the garrison is meant to shoot. There is a postern on the west, up the gully. We used it for beer."}
          - {speaker: yrsa, text: "I have been up and looked. Five awake. More snoring."}
          - {speaker: lucan, text: "That is Lisle on the east wall. He owes me four crowns, and pulls to the left."}
          - {speaker: hesper, text: "Six go up, and the seventh waits in our camp until called. Take the yard and stay in it while I find the book."}
        debriefing:
          - text: The ledger is beautifully kept. Fourteen went to the quarry. Five are marked "Games, midsummer".
          - {after: wood, speaker: hesper, text: "Here are the twelve that we let sail from Saltgate. Landed up the coast, and walked to the quarry in chains. That is on my slate too."}
          - {after: harbour, speaker: hesper, text: "Here are the twelve that we left to the wood. Nine days on the road, and straight to the quarry. That is on my slate too."}
          - {speaker: wren, text: "Finch is one of the five. It says \"bites\"."}
          - {lost: wren, speaker: hesper, text: "Wren's brother is one of the five. It says \"bites\". She would have been proud."}
          - {speaker: ignis, text: "I know both places, and I should like to see either of them from a safe distance, glowing."}

      quarry:
        scenario: warband_quarry
        par: 11
        experience: 840
        credits: 640
        joins: [castor]
        next: [arena]
        briefing:
          - text: Midsummer is six days off. The quarry is on the way.
          - {speaker: pell, text: "Two pens, with the spoil heap between. There are bows on both ledges. I had hoped never to be this useful."}
          - {speaker: maud, text: "My three are in there. I shall be quite calm, and I should like to go first."}
          - {lost: maud, speaker: hesper, text: "Maud's three grandchildren are in there. I have been working out what to tell them."}
          - {speaker: hesper, text: "Both pens, and both ours at once. If you open one and walk away, they will only shut it again."}
        debriefing:
          - text: Fourteen from Ashwell come out into the light, and sixty from villages where nobody kept a slate.
          - {speaker: castor, text: "Any company may challenge at the midsummer games. It is the one law that he dare not break, with the whole city watching."}
          - {lost: castor, speaker: hesper, text: "Castor told me one thing, between the door and the end. Any company may challenge at the midsummer games, and he dare not refuse."}
          - {speaker: hesper, text: "Five. Spend every crown tonight, Captain. I do not expect to need change."}

      arena:
        scenario: warband_arena
        par: 10
        experience: 0
        credits: 0
        briefing:
          - text: Twenty thousand people have come to see five villagers die. First, a herald has to read out a challenge.
          - {speaker: hesper, text: "I gave him the ledger to read instead. He is on the second page, and it has gone very quiet up there."}
          - {speaker: pell, text: "Eleven years I stood in this tunnel and waited for people to be carried back down it. It is shorter than I remember."}
          - {speaker: castor, text: "Vesper will come round the side, and fast. After that the Margrave will have to come down himself, or never be obeyed again."}
          - {speaker: wren, text: "I can hear him. That is Finch. He is calling somebody a goat."}
          - {lost: wren, speaker: hesper, text: "I have her whistle in my pocket. Let us go and get her brother."}
        debriefing:
          - text: The Margrave lies on his own sand. He looks up at the stands for mercy, and sees twenty thousand thumbs.
          - text: Five people come blinking up the steps. The smallest has no shoes on.
          - {speaker: hesper, text: "Anna Reed. Old Cobb. The two Marlows. Finch."}
          - text: She wipes the slate with her sleeve, and looks at it for a while.
          - {speaker: hesper, text: "Paid in full. Let us go home."}
