# Original content for SaltyGoo's variant of the GLOG. The format is in docs/packs.md.
format: 1
rules: glog
name: The Back Parishes

items:
  # Weapons
  Dagger: {weapon: light, small: true, text: "Mostly used on bread."}
  Hatchet: {weapon: light, text: "Splits kindling, and can be thrown once."}
  Sword: {weapon: medium, worth: useful, text: "No use for anything else, which is why people notice it."}
  Cudgel: {weapon: medium, text: "Blackthorn, with lead poured into the thick end."}
  Spear: {weapon: pole, text: "Keeps the problem seven feet away."}
  Maul: {weapon: heavy, worth: useful, text: "Made for fence posts. Not particular."}
  Frying Pan: {weapon: improvised, text: "Never to be washed with soap."}
  Darts: {weapon: light ranged, small: true, text: "A fistful, each marked with the name of a different inn."}
  Sling: {weapon: medium ranged, text: "The ammunition is lying all over the place."}
  Bow: {weapon: heavy ranged, worth: useful, text: "Comes with enough arrows, if you go and fetch them."}
  Crossbow: {weapon: mechanical, worth: valuable, text: "One strong opinion, followed by a long pause."}

  # Armor
  Helmet: {armor: true, worth: useful, text: "The dent was there when you got it."}
  Shield: {armor: true, worth: useful, text: "Also a sled, a tray and a small roof."}
  Quilted Coat: {armor: true, text: "Twenty layers of linen. Takes three days to dry."}
  Mail Shirt: {armor: true, worth: valuable, text: "Let out twice and taken in once."}
  Iron Shins: {armor: true, worth: useful, text: "Most of what bites is short."}

  # Supplies
  Torch: {small: true, torch: true, text: "Pitch and rag on a stick."}
  Ration: {small: true, ration: true, text: "Hard bread, hard cheese and an onion. Feeds the party at one rest."}
  Bandages: {small: true, tool: true, text: "Boiled and rolled. Lets you try to stabilize the dying."}
  Healing Draught: {small: true, heals: 1d6+1, worth: useful, text: "Tastes of pennies and nettles."}
  Plum Brandy: {small: true, heals: 1d2, text: "Mends very little, but you mind it less."}
  Bishop's Cordial: {small: true, heals: 3d6, worth: valuable, text: "Has twice postponed the election of a new bishop."}

  # Gear
  Rope: {text: "Fifty feet, or forty-six after the knots."}
  Grapnel: {text: "Catches on the third throw. Everyone hears the first two."}
  Crowbar: {text: "Fits most locks."}
  Lockpicks: {small: true, worth: useful, text: "For when the door has to be shut again afterward."}
  Shovel: {text: "Needed at the start of some adventures and the end of others."}
  Chalk: {small: true, text: "Trust only the arrows you remember drawing."}
  Door Wedge: {small: true, text: "Oak. Holds a door open or shut for as long as the door holds."}
  Snare Wire: {small: true, text: "Holds a hare all night, or a man for one turn."}
  Hand Mirror: {small: true, worth: useful, text: "For corners."}
  Pot of Lard: {small: true, text: "Quiets a hinge, ruins a staircase or gets a friend out of a gap."}
  Block of Salt: {text: "Goats will follow it anywhere. Mold and leeches will not cross a line of it."}
  Tinderbox: {small: true, text: "Works first time whenever there is no hurry."}
  Hand Bell: {small: true, text: "On a string across a doorway, it takes the second watch."}
  Pen and Ink: {small: true, text: "With six sheets of paper and a stub of red wax."}
  Almanac: {text: "Tides, moons, fairs and frosts. Last year's, with corrections."}

  # Oddities
  Homing Boot: {worth: useful, text: "Set down anywhere, it hops toward the nearest way out. It does not wait."}
  Jar of Yesterday: {small: true, worth: useful, text: "Opened, it lets out the sounds made on this spot a day ago. Works once."}
  Guilty Spoon: {small: true, worth: useful, text: "Bends away from poison, and from anything stolen."}
  Patient Nail: {small: true, worth: valuable, text: "Can be hammered into thin air, where it bears one person's weight until pulled."}
  Spare Shadow: {worth: valuable, text: "Folded in tissue. It will stand where you put it and look like someone waiting."}

  # Loot
  Bag of Copper: {worth: mundane, text: "Heavier than it is interesting."}
  Bag of Silver: {worth: useful, text: "A month of beds and dinners."}
  Bag of Gold: {worth: valuable, text: "Four kings, all with the same nose."}
  Bag of Gems: {worth: treasure, text: "Small enough to lose."}
  Christening Spoons: {worth: valuable, text: "A dozen, silver, no two for the same child."}
  Chain of Office: {worth: valuable, text: "Gilt. People ask the wearer to do something about the drains."}
  Bolt of Silk: {worth: valuable, text: "Worth nothing once it has been used as a rope."}
  Box of Pepper: {worth: valuable, text: "Can be sold, or thrown in a very expensive emergency."}
  Golden Cow: {worth: treasure, text: "The size of a cat. First prize, though it does not say for what."}
  Child King's Crown: {worth: treasure, text: "Rubies, and tooth marks."}
  Map of Next Year: {worth: treasure, text: "One border has moved. Two governments would pay to see which."}

  # Finds that open ways to carouse
  Spellbook: {worth: valuable, text: "The useful parts are in the margins. Lets you study a spellbook when carousing."}
  Master's Tools: {worth: valuable, text: "The handles are worn to a better hand than yours. Lets you craft when carousing."}
  Orphaned Cub: {worth: useful, text: "Of what, it is too early to say. Lets you tame a beast when carousing."}
  Black Ear Trumpet: {worth: valuable, text: "Someone at the far end is breathing. Lets you contact a horror when carousing."}
  Fallen Star: {worth: valuable, text: "Warm, and anxious to get home. Lets you make a celestial pact when carousing."}
  Clockwork Heart: {worth: valuable, text: "Runs faster when picked up. Lets you build a construct when carousing."}
  Corked Gale: {worth: valuable, text: "A stone bottle that rolls uphill. Lets you bind an elemental when carousing."}

classes:
  Gatekeeper:
    text: "You stood in a town gate for years, in all weathers, saying no. The town has since knocked down the wall."
    equipment: [Sword, Shield, Helmet, 3 Torch, 2 Ration]
    skills: [Spotting Liars, Bylaws]
    templates:
      A:
        - name: Used to It
          text: "Add 1 to your dodges and Fortitude rolls for each Gatekeeper template you hold."
          on: [dodge, fortitude]
          bonus: 1
          per template: true
        - name: After Me
          text: "Once a round, when a friend within reach is attacked, you can have the attack come at you instead."
      B:
        - name: We Are Closed
          text: "Your melee attacks and dodges are one step easier while you hold a doorway, stair or bridge."
          on: [melee, dodge]
          easier: true
          when: holding a narrow way
      C:
        - name: Weathered
          text: "You have 1 Armor even in the bath."
          armor: 1
        - name: State Your Business
          text: "Once a day, ask anything that can speak who it is and what it wants. It answers truthfully before it can stop itself."
          uses: 1
      D:
        - name: Still on Duty
          text: "Once a day, remember that nobody has come to relieve you, and heal 2d6."
          uses: 1
          heals: 2d6
        - name: The Gate Is Where I Stand
          text: "Scratch a line up to ten feet long. While you are on your feet behind it nothing can cross, not even smoke or ghosts."

  Housebreaker:
    text: "You take down buildings for a living. It has occurred to you that the owner need not always be consulted."
    equipment: [Maul, Quilted Coat, Crowbar, Rope, 3 Torch, 2 Ration]
    skills: [Masonry, Forcing Doors]
    templates:
      A:
        - name: Follow Through
          text: "Add 1 to your damage for each Housebreaker template you hold."
          on: [damage]
          bonus: 1
          per template: true
        - name: Knock Twice
          text: "Rap on a wall or floor and you know how thick it is, whether there is a space behind it, and what it is holding up."
      B:
        - name: Stand Clear
          text: "You have advantage on dodges and Dexterity rolls against traps and anything that falls on you."
          on: [dodge, dexterity]
          advantage: true
          when: against traps or falling things
        - name: Salvage
          text: "You have learned what is worth prying loose, and been left a good set of tools to do it with."
          grants: {skills: [Appraisal], items: [Master's Tools]}
      C:
        - name: Load-Bearing
          text: "Everything has one part that the rest depends on. Twice a day, add 1d8 to your damage."
          on: [damage]
          dice: 1d8
          uses: 2
      D:
        - name: Mostly Brick Dust
          text: "It has worked its way in for good. You have 1 Armor that never comes off."
          armor: 1
        - name: That One
          text: "Once a day, after ten minutes' study, pull one stone from a building. As much of it as you like comes down on a count of twenty."
          uses: 1

  Poacher:
    text: "You have eaten better than the squire for years, and from the same larder."
    equipment: [Bow, Dagger, 2 Snare Wire, 2 Torch, 3 Ration]
    skills: [Sneaking, Tracking, Snares]
    templates:
      A:
        - name: One Arrow, One Dinner
          text: "Add 1 to your ranged attacks for each Poacher template you hold."
          on: [ranged]
          bonus: 1
          per template: true
        - name: Downwind
          text: "Add 1d6 to your damage against anything that has not noticed you."
          on: [damage]
          dice: 1d6
          when: against something that has not noticed you
      B:
        - name: The Long Coat
          text: "One thing you carry, up to the size of a salmon, cannot be found by any search."
        - name: Moonless Nights
          text: "With no light at all you can still make out shapes and edges within ten feet."
      C:
        - name: Never There
          text: "Three times a day, take advantage on a dodge."
          on: [dodge]
          advantage: true
          uses: 3
      D:
        - name: I Know Your Habits
          text: "Your attacks are one step easier against anything you have tracked or watched for ten minutes."
          on: [attack]
          easier: true
          when: against quarry you have tracked or watched
        - name: Set It Last Night
          text: "Once a day, point to a spot you could have reached earlier. Your snare is there, and whatever stands in it loses its next turn."
          uses: 1

  Midwife:
    text: "You have seen half the parish into the world, and you take it personally when they try to leave."
    equipment: [Cudgel, 3 Bandages, Healing Draught, 2 Torch, 2 Ration]
    skills: [Medicine, Family Secrets]
    templates:
      A:
        - name: Hold Still
          text: "Three times a day, spend a turn on someone within reach and heal them 1d4+1."
          uses: 3
          heals: 1d4+1
        - name: Not Today
          text: "Add 2 to your rolls to stabilize for each Midwife template you hold."
          on: [stabilize]
          bonus: 2
          per template: true
      B:
        - name: Seen Worse
          text: "Your Fortitude and Willpower rolls against fear, stench and sickness are one step easier."
          on: [fortitude, willpower]
          easier: true
          when: "against fear, stench or sickness"
        - name: Go and Boil Water
          text: "Give a simple errand to anyone who is panicking or undecided. They go and do it, and feel better."
      C:
        - name: The Bottom of the Bag
          text: "Twice a day, bring out the jar with no label and heal someone 2d6."
          uses: 2
          heals: 2d6
      D:
        - name: Everyone Was a Baby
          text: "Once a day, call any creature that was born by the name its mother used. It stops fighting and listens, until someone hurts it."
          uses: 1
        - name: The Second Slap
          text: "Once in each person's life, if you reach them within ten minutes of their death, you can start them again with 1 HP and 9 Wounds."

  Almanacker:
    text: "You predicted the weather for a penny a copy, until you noticed that it had started reading you."
    equipment: [Sling, Dagger, Almanac, 3 Torch, 2 Ration]
    skills: [Weather Lore]
    spells: [Local Hail, Morning Fog]
    templates:
      A:
        - name: Outlook Unsettled
          text: "Gain a Spell Die. Your knee tells you tomorrow's weather, even underground."
          spell dice: 1
      B:
        - name: Second Edition
          text: "Gain a Spell Die and the spell Growing Weather."
          spell dice: 1
          grants: {spells: [Growing Weather]}
        - name: As Foretold
          text: "Twice a day, add 1d6 to a dodge. You had it down for about now."
          on: [dodge]
          dice: 1d6
          uses: 2
      C:
        - name: Readers' Letters
          text: "Gain a Spell Die and a random spell, sent in by a subscriber."
          spell dice: 1
          grants: {random spells: 1}
      D:
        - name: Perpetual Calendar
          text: "Gain a Spell Die and the spell Scattered Lightning."
          spell dice: 1
          grants: {spells: [Scattered Lightning]}
        - name: Erratum
          text: "Once a day, announce that the last roll anyone made was a misprint. It is rolled again."
          uses: 1

  Hedge Notary:
    text: "You were struck off for witnessing a contract between a man and a river. It held, and you have had plenty of work since."
    equipment: [Dagger, Darts, Pen and Ink, Quilted Coat, 2 Torch, 2 Ration]
    skills: [Law, Forgery]
    spells: [Late Fee, Stay of Proceedings]
    templates:
      A:
        - name: Seal of Office
          text: "Gain a Spell Die. You never gave the seal back."
          spell dice: 1
        - name: Duly Witnessed
          text: "When a promise made in front of you is broken, you know at once, and which way the culprit went."
      B:
        - name: Precedent
          text: "Gain a Spell Die and the spell Right of Way."
          spell dice: 1
          grants: {spells: [Right of Way]}
        - name: I Did Not Sign That
          text: "You have advantage on Willpower rolls against spells, curses and commands."
          on: [willpower]
          advantage: true
          when: "against spells, curses or commands"
      C:
        - name: Small Print
          text: "Gain a Spell Die and a random spell, which turns out to have been in your terms all along."
          spell dice: 1
          grants: {random spells: 1}
      D:
        - name: Highest Court
          text: "Gain a Spell Die and the spell Eviction."
          spell dice: 1
          grants: {spells: [Eviction]}
        - name: Service of Papers
          text: "Once a day, write to anything whose name you know and burn the letter. It must come or send an answer within three days."
          uses: 1

spells:
  # Harm
  Local Hail:
    text: "A cloud the size of a hat forms over one creature and does [sum] damage. It works indoors."
    damage: "[sum]"
  Late Fee:
    text: "One creature takes [sum + dice] damage. It must already have done you or a friend some wrong, which you state aloud."
    damage: "[sum + dice]"
  Scattered Lightning:
    text: "Up to [dice + 1] creatures in sight each take [sum] damage. Everything within a mile hears it."
    damage: "[sum]"
    targets: "[dice + 1]"
  Eviction:
    text: "One creature takes [sum] damage and is flung [dice * 10] feet toward the nearest door. Anything possessing it is flung farther."
    damage: "[sum]"
  Nettle Bed:
    text: "Up to [dice * 3] creatures standing near each other take [dice] damage. Any that were hiding say so."
    damage: "[dice]"
    targets: "[dice * 3]"
  Every Stubbed Toe:
    text: "A creature you touch feels all its old small injuries at once and takes [sum + dice * 2] damage. It needs to have had a life."
    damage: "[sum + dice * 2]"
  Chimney Fire:
    text: "A flame you can see roars out at up to [dice] creatures near it for [sum] damage each. Then it goes out."
    damage: "[sum]"
    targets: "[dice]"

  # Healing
  Growing Weather:
    text: "A short warm rain heals one creature [sum]. Their hair and nails will need cutting."
    heals: "[sum]"
  Darn:
    text: "Heal a creature you touch [sum + dice], using any thread to hand. The color is permanent."
    heals: "[sum + dice]"
  Smell of Soup:
    text: "Up to [dice * 2] creatures smell the kitchen they were happiest in, and each heals [dice + 1]."
    heals: "[dice + 1]"
    targets: "[dice * 2]"

  # Spells that can bear a Sigil
  Morning Fog:
    text: "Fog fills a space [dice * 20] feet across for [sum] minutes. You and anyone holding your sleeve can see through it."
    sigil: true
  Right of Way:
    text: "An old footpath turns out to run through up to [dice * 3] feet of wall, hedge or rock. It is open to all for [sum] minutes."
    sigil: true
  No Thoroughfare:
    text: "Name a kind of creature. For [sum * 10] minutes it cannot pass an opening up to [dice * 5] feet wide without being invited."
    sigil: true
  Leftover Noon:
    text: "An object gives off the light of some past summer day, out to [dice * 10] feet, for [sum * 10] minutes. Now and then there is a bee."
    sigil: true
  Odd Job:
    text: "Up to [dice] tools carry on with one simple task for [sum * 10] minutes. They do not know when it is finished."
    sigil: true
  Hard Frost:
    text: "Up to [dice * 20] feet of water, mud or floor freezes for [sum] minutes. Running on it takes a normal Dexterity roll."
    sigil: true
  Nosy Neighbor:
    text: "For [sum] hours a door or window tells you, wherever you are, who goes by. It answers [dice] questions about each, with comments."
    sigil: true
  Somebody Else's Load:
    text: "An object of up to [dice * 200] pounds weighs as much as a loaf for [sum * 10] minutes. Far away, a stranger sits down suddenly."
    sigil: true

  # The rest
  Stay of Proceedings:
    text: "Up to [dice] creatures, each with no more than [sum + 2] HP, can do nothing but object for two rounds. Harming one releases it."
    targets: "[dice]"
  Distant Cousin:
    text: "For [sum] minutes, up to [dice] creatures are sure you are family. How they treat family is up to them."
    targets: "[dice]"
  Ask the Furniture:
    text: "A made object answers [dice + 1] questions truthfully. It has noticed only what touched it."
  Washing Day:
    text: "A stiff wind pegs up to [dice] willing creatures in the air, as high as [sum * 5] feet. They come down gently when dry, in about ten minutes."
    targets: "[dice]"
  Receipt:
    text: "Touch an object and a slip of paper appears, naming its last [dice + 1] owners and how each came to part with it."
  Part of the Staff:
    text: "For [sum] minutes, up to [dice * 2] people look as if they work here. They may be given things to do."
    targets: "[dice * 2]"
  Last Orders:
    text: "A bell rings, and creatures with up to [sum * 2] HP between them, weakest first, feel it is time they went home. Those already home go to bed."
  Put It on the Slate:
    text: "The next [sum + dice] damage to one creature is put off for an hour. Then it arrives all at once."
  Mind the Step:
    text: "Up to [dice] creatures find one more stair than they expected, even on level ground. They fall, and attacks on them are easy until their next turn."
    targets: "[dice]"
  Borrowed Gills:
    text: "Up to [dice * 2] creatures breathe water for [sum * 5] minutes. As many fish must be kept comfortable in the meantime."
    targets: "[dice * 2]"
  Where Did You Last Have It:
    text: "Name a thing you have seen or had well described. If it is within [sum * 100] feet you remember leaving it there, and the way."
  Closing Remarks:
    text: "A corpse dead no more than [dice * 50] years says the [sum * 3] words it most wishes it had said. You may suggest a subject."

monsters:
  # Vermin
  Cheese Mite:
    text: "As big as a terrier and the color of candle wax. It goes for whoever carries the most food, and will chase a thrown ration."
    hp: 2
    hit: easy
    attacks: [{name: Nip, dodge: easy, damage: 1d2}]
  Lettered Rat:
    text: "Talks, reads and has views on procedure. It wants to live in a town with a library, and will stop any fight for a vote."
    hp: 2
    hit: normal
    attacks:
      - {name: Hatpin, dodge: easy, damage: 1d2}
      - {name: Flung tack, dodge: easy, damage: 1d2, ranged: true}
  Wick Moth:
    text: "Gray, with wings like two open hands. It drinks flame, and follows a thrown light anywhere."
    hp: 1
    hit: normal
    attacks: [{name: Smother, dodge: easy, damage: 1d2, text: "If the target holds a torch, it goes out."}]
  Boot Leech:
    text: "Lies by the path looking like a good boot in your size. There is only ever a left. Salt gets it off."
    hp: 3
    hit: easy
    attacks: [{name: Snug fit, dodge: easy, damage: 1d3, text: "It stays on, and the wearer cannot run."}]
  Toll Goose:
    text: "Holds a bridge or gate against all comers. It accepts bread, and remembers faces for thirty years."
    hp: 3
    hit: normal
    attacks a turn: 2
    attacks:
      - {name: Beak, dodge: easy, damage: 1d2}
      - {name: Wing, dodge: easy, damage: 1d2}
  Glazier Wasp:
    text: "Builds its nest from stolen windowpanes. It wants your bottles and mirrors, and will attack its own reflection first."
    hp: 2
    hit: normal
    attacks: [{name: Splinter, dodge: normal, damage: 1d3}]
  Tithe Crow:
    text: "Takes exactly a tenth of whatever you have, and has been wondering about your fingers. It leaves alone anyone who shows it a receipt."
    hp: 2
    hit: normal
    attacks: [{name: Collect, dodge: easy, damage: 1d2, text: "It makes off with one small item."}]

  # People
  Debt Man:
    text: "A big coat with a small wage inside it. He is paid by the day, and gives up once a colleague falls or someone offers more."
    hp: 4
    hit: easy
    attacks: [{name: Stick, dodge: normal, damage: 1d3}]
  Under-Steward:
    text: "Has clean cuffs and a very small crossbow. He wants nothing traced to him, and will trade a lot for that."
    hp: 5
    hit: normal
    attacks:
      - {name: Pocket crossbow, dodge: normal, damage: 1d4, ranged: true}
      - {name: Paper knife, dodge: easy, damage: 1d2}
  Seasonal Robber:
    text: "A farmhand between harvests, with a sack over his head. He needs a particular sum and will give change."
    hp: 1d4+1
    hit: easy
    attacks:
      - {name: Hay fork, dodge: easy, damage: 1d4}
      - {name: Sling, dodge: easy, damage: 1d3, ranged: true}
  Recruiting Sergeant:
    text: "Her war ended years ago and she is still four short. Anyone who takes a coin from her, or catches one, has enlisted."
    hp: 10
    armor: 1
    hit: normal
    attacks: [{name: Halberd, dodge: normal, damage: 1d6}]
  Rusted Knight:
    text: "Vowed not to take off his armor until beaten, and now cannot. He longs to lose but is too honest to stop trying."
    hp: 14
    armor: 2
    hit: easy
    attacks: [{name: Long sword, dodge: normal, damage: 1d8, text: "He squeaks first, so everyone knows who is next."}]

  # The dead
  Turner:
    text: "A dead dairy monk, well cured, with enormous forearms. He turns cheeses until someone in authority says he may stop, and fights only to protect them."
    hp: 6
    hit: easy
    attacks: [{name: Turn, dodge: easy, damage: 1d4, text: "The target is set down on a shelf, the other way up."}]
  Late Guest:
    text: "Died on the way to a party and is still looking for it. Give it a drink and thank it for coming, and it lies down for good."
    hp: 5
    hit: normal
    attacks: [{name: Cold handshake, dodge: normal, damage: 1d4}]
  Peat Witness:
    text: "Brown, flat and two thousand years old, with the cord still around its neck. It wants someone to write down who did it."
    hp: 2d6+2
    armor: 1
    hit: easy
    attacks: [{name: Buttonhole, dodge: normal, damage: 1d6, text: "The target is pulled knee-deep into the ground."}]

  # Beasts
  Fleeced Wolf:
    text: "Has lived among sheep so long that it grows wool. It waits until you have counted the flock and turned away, and is terrified of shears."
    hp: 1d4+2
    hit: normal
    attacks: [{name: Bite, dodge: normal, damage: 1d4}]
  Acquitted Boar:
    text: "Was tried for murder and got off, and cannot be charged again. It runs in straight lines and sticks in anything wooden."
    hp: 10
    armor: 1
    hit: easy
    attacks: [{name: Tusks, dodge: normal, damage: 1d8}]
  Steeple Heron:
    text: "Twenty feet tall, and often taken for two dead trees. It strikes at whatever glitters and cannot see what keeps still."
    hp: 12
    hit: normal
    attacks: [{name: Beak from above, dodge: normal, damage: 1d8}]
  Scree Goat:
    text: "Starts small landslides and licks the salt off whatever it finds at the bottom. It can be paid in advance."
    hp: 4
    hit: normal
    attacks:
      - {name: Kicked stone, dodge: easy, damage: 1d4, ranged: true}
      - {name: Butt, dodge: normal, damage: 1d3}
  Dune Lodger:
    text: "A hermit crab that has worked its way up to a cottage. It keeps a lamp in the window, and would leave you alone for news of something with stairs."
    hp: 18
    armor: 2
    hit: easy
    attacks a turn: 2
    attacks:
      - {name: Big claw, dodge: easy, damage: 1d10}
      - {name: Small claw, dodge: normal, damage: 1d4}

  # Things that should not be moving
  Blue Fur:
    text: "A hearthrug of mold that wants somewhere warm to settle. It creeps in torchlight and runs in the dark, where it is hard to dodge. It will not cross salt."
    hp: 3
    hit: easy
    attacks: [{name: Settle, dodge: easy, damage: 1d3}]
  The Old Starter:
    text: "A vatful of living curd, fed every day for three centuries until this week. It is only hungry: three rations or a whole cheese put it to sleep."
    hp: 16
    hit: easy
    attacks a turn: 2
    attacks:
      - {name: Slop, dodge: easy, damage: 1d4}
      - {name: Jet of whey, dodge: easy, damage: 1d2, ranged: true, text: "If the target holds a torch, it goes out."}
  Veteran Scarecrow:
    text: "Was given a dead soldier's coat and has come to remember the war. It obeys any order shouted well enough, and fire does it double damage."
    hp: 6
    hit: easy
    attacks: [{name: Sickle, dodge: normal, damage: 1d4}]
  Flue Lurker:
    text: "Long, boneless and black with soot. It lives in shafts and chimneys, repeats what it overhears, and will swap gossip for coal."
    hp: 7
    hit: hard
    attacks:
      - {name: Long arm, dodge: normal, damage: 1d4}
      - {name: Spat cinder, dodge: normal, damage: 1d4, ranged: true}
  Strayed Milestone:
    text: "Says the capital is nine miles off, and is walking there to make it true. It goes through whatever is in the way, but takes directions."
    hp: 12
    armor: 3
    hit: easy
    attacks: [{name: Topple, dodge: easy, damage: 2d6}]
  Understudy:
    text: "Follows one traveler for days, learning the walk and the voice. When it has the part it needs a vacancy. Criticism makes it lose a turn."
    hp: 12
    hit: normal
    attacks a turn: 2
    attacks: [{name: Your own best blow, dodge: normal, damage: 1d6}]
  Kiln Sow:
    text: "A brick-red sow as big as a barn, white hot inside. She eats forests to keep her litter from cooling, and would settle for a coal mine."
    hp: 28
    armor: 2
    hit: easy
    attacks a turn: 2
    attacks:
      - {name: Trample, dodge: normal, damage: 1d10}
      - {name: Open the door, dodge: normal, damage: 2d4, ranged: true, text: "Anything made of paper is lost."}

  # Horrors
  The Surveyor:
    text: "Tall, courteous and always a little farther off than it looks. It carries a map of the world with fewer places on it, and is correcting the world. It must stop to check any error you can prove."
    hp: 36
    armor: 1
    hit: hard
    attacks a turn: 2
    attacks:
      - {name: Measuring chain, dodge: normal, damage: 2d6, ranged: true}
      - {name: Rub out, dodge: hard, damage: 1d8, text: "One person far away forgets the target."}
  The Thirteenth Month:
    text: "Was cut from the calendar and walks the hills as a mile of sleet with an old woman in the middle. Where she stops, spring does not come. She wants one holiday of her own."
    hp: 44
    hit: normal
    attacks a turn: 2
    attacks:
      - {name: Long night, dodge: hard, damage: 1d10, text: "Every flame nearby goes out."}
      - {name: Sleet, dodge: normal, damage: 2d6, ranged: true}
  The Freeholder:
    text: "Owned the ground before there was anything on it, and has woken to find tenants. So far only one hand has come up. It is bound by anything it has signed, and it did once sign something."
    hp: 60
    armor: 3
    hit: easy
    attacks a turn: 2
    attacks:
      - {name: Flat of the hand, dodge: normal, damage: 3d6}
      - {name: Repossess, dodge: hard, damage: 1d8, ranged: true, text: "One thing of metal or stone that the target carries sinks into the earth."}

carousing:
  Celebrate:
    text: "Stand drinks until somebody likes you. You gain a friend."
    costs: valuable
    results:
      - "You hold a ferryman's head for an hour. He will take you across anything, at any time of night."
      - "You lose an argument about eels to the magistrate's cook. She is fond of you now, and hears everything."
      - "You sing the low part for a gravedigger who has been waiting years for someone to. He knows which graves are empty."
      - "You wake in the lockup, godparent to the jailer's twins."
      - "You and a horse dealer swap coats and life stories. There is a mule for you whenever you ask."
      - "An old lady beats you at arm wrestling and tells you what she used to steal. She still has the floor plans."
      - "You are the only one who listens to the apothecary's poem. There are eleven more, and a discount."
      - "You carry a stranger home and are let in by a footman. The young lord would prefer it kept quiet, and is grateful."
  Throw a feast:
    text: "Feed the whole parish for three days. When the tables are cleared, one guest is still there and becomes your Follower."
    costs: treasure
    follower: true
    results:
      - "The pot boy, who has never been past the mill and is afraid of nothing yet."
      - "A widow with her late husband's crossbow. She was always the better shot."
      - "The cook, who has seen what you eat on the road and cannot allow it."
      - "A deserter from both sides of the same war. He is very good at finding the back door."
      - "A nun on an errand from which she is in no hurry to return."
      - "The man who came to complain about the noise. It was the best night of his life."
  Build a home:
    text: "Put money into a place of your own. Each time, it gains a room and a little more character."
    costs: valuable
    results:
      - "The roof is sound and the chimney draws. You keep going outside to look at it."
      - "Digging the cellar, you come through the ceiling of an older one."
      - "A cat takes possession. It growls a full minute before anyone knocks."
      - "The mason throws in a hiding place behind the hearth. He does the same one for everybody."
      - "The neighbor brings a pie and a long-standing claim to your ditch."
      - "The new well is sweet, and every so often sends up a small coin from no known country."
  Study a spellbook:
    text: "Shut yourself in with the book and a great many candles. You learn a random spell."
    needs: Spellbook
    costs: valuable
    grants: {random spells: 1}
    results:
      - "It comes to you on the ninth night. Your eyebrows should be back by spring."
      - "The spell is wrong as written. A previous reader has corrected it, and left an address."
      - "You say it in your sleep, and are asked to find other lodgings."
      - "You learn it so thoroughly that it takes the place of your father's middle name."
      - "The last page says the book is ninety years overdue, and where."
      - "Two pages were stuck together with jam. You can cast it, but there is always a wasp."
  Craft:
    text: "Rent a bench and make one weapon, piece of armor or tool. Agree with the referee on one thing it does that others do not."
    needs: Master's Tools
    costs: valuable
    results:
      - "It is ugly, and it will never break."
      - "It is so handsome that the guild sends two men to ask who licensed you."
      - "You bled on it at an important stage. You always know where it is."
      - "The tools did the last hour by themselves, and signed it."
      - "It hums when it is about to be needed."
      - "The first attempt is nearly as good. Someone has already stolen that one and is using it in your name."
  Tame a beast:
    text: "Spend a season's money on meat and furniture. The cub grows into a Follower."
    needs: Orphaned Cub
    costs: valuable
    follower: true
    results:
      - "It comes when called, in its own time, through whatever is in between."
      - "It fetches. You have not yet found out from where."
      - "It can smell a lie, and sneezes. This includes yours."
      - "It is now big enough to ride, and still believes it fits on your lap."
      - "It guards you all night and has to be carried until noon."
      - "It is gentle, clever and devoted. Its mother turns out not to be dead."
  Contact a horror:
    text: "Take a room with no windows and put the trumpet to your ear. You get a true answer to one question, and a random spell you did not ask for."
    needs: Black Ear Trumpet
    costs: valuable
    grants: {random spells: 1}
    results:
      - "In return it takes your birthday. Nobody can now recall when it was."
      - "It asks to look out of your left eye now and then. It likes markets."
      - "It wants a certain door in the capital left unlocked, on a night it will name."
      - "It answers in your own voice, much older, and begs you not to call again."
      - "It asks nothing. Dogs have started leaving the room."
      - "It has not been spoken to in an age, and now it calls you."
  Make a celestial pact:
    text: "Build a tower tall enough to put the star back. Its family grants you a favor, on terms."
    needs: Fallen Star
    costs: treasure
    grants: {skills: [Reading the Stars]}
    results:
      - "You can never be lost under an open sky. You must never again sleep under a roof on a clear night."
      - "Once, when you ask, dawn will come an hour early. Until then you must be up to greet every one."
      - "You shine like a candle when you wish, and also when you lie."
      - "No fall can kill you. You must pick up anyone you find lying on the ground, whoever they are."
      - "Each new moon you may ask what the stars saw at one place and time. They will want to know the same about somewhere indoors."
      - "A small constellation is named after you and shows what you are doing. Sailors treat you as family."
  Build a construct:
    text: "Put the heart in a body of your own design. It gets up and becomes your Follower."
    needs: Clockwork Heart
    costs: treasure
    follower: true
    results:
      - "It was mostly a stove. It is slow and strong, and there is always hot water."
      - "It was mostly a wardrobe. One person can hide inside, among the coats."
      - "It does exactly what you say. You are learning to speak more carefully."
      - "It never sleeps and misses nothing, but it strikes the hours."
      - "The heart remembers a previous body, and a way into a palace."
      - "There were eleven parts left over. It keeps them in a bag and asks about them sometimes."
  Bind an elemental:
    text: "Hire a field, draw the cork and negotiate at the top of your voice. What comes out becomes your Follower."
    needs: Corked Gale
    costs: treasure
    follower: true
    results:
      - "A sea wind. It can fill a sail or flatten a tent, and everything you own tastes of salt."
      - "A draft. It gets under any door and comes back to say what it felt."
      - "A dust devil, young and eager. It cannot be left alone with paperwork."
      - "A piece of a famous storm. It serves for a year and a day, and counts aloud."
      - "A warm wind from the south that dries clothes, carries whispers a mile and sulks underground."
      - "The fire that the wind was carrying. It lives in your pocket, lights what you point at, and must be fed."

catastrophes:
  - - "Every flame within thirty feet goes out, and a voice in the dark checks the spelling of your name."
    - "For an hour, everything you say arrives ten seconds after you say it."
    - "It rains on you, and only you, until you next sleep. You cannot carry a lit torch."
    - "Every knot and buckle on you comes undone. Spend a turn getting dressed."
    - "Your hands swap sides until morning. You have disadvantage on anything fiddly."
    - "You cough up a brass ticket with a number on it. It is quite a high number."
  - - "The spell stays on after its work is done and follows you about. You cannot cast it again for three days."
    - "Your shadow is taken as security. People notice, and innkeepers want paying in advance."
    - "You age ten years, all of it in the knees. You cannot run until this adventure ends."
    - "One thing you carry, chosen by the referee, vanishes. In its place is a receipt."
    - "For a week no door will open for you. Others must hold them, and they try to shut on you even then."
    - "Far off, a bored voice calls a number. You hear it every night now, and it is counting toward yours."
  - - "Your name is taken in part payment. Your friends can keep hold of a new one for about a day."
    - "Your heart is removed for valuation. You manage without, but healing does half as much for you, rounded up."
    - "A gray clerk whom only you can see begins tying labels to your belongings, then to your friends. It says the account can still be disputed."
    - "You are gone for ten minutes and spend a year in a waiting room. You return with 1 Fortitude less, and some idea of where the ledgers are kept."
  - - "Your number is called. At the next new moon you walk through a door that was not there, and never cast or come home again. They say the Counting House under the salt flats has only one copy of its ledger, and that it burns."
    - "All the magic you ever borrowed falls due. By the new moon you will be a small patch of unusual weather, and your career is over. The Thirteenth Month lies outside every due date, if someone could get her back into the calendar."
    - "Your spells have been paying your debts, and now they own you. At the new moon they move in and you become a book. A buyer could still outbid them, with the first coin ever struck, which the Freeholder keeps under its tongue."

encounters:
  Cheese Cellars:
    - {text: "Mites, rolling a small cheese away between them.", monsters: [1d3 Cheese Mite]}
    - {text: "Soft wings, making for the brightest torch.", monsters: [1d2 Wick Moth]}
    - {text: "A rat with a pencil asks how many you are and whether you would call yourselves a threat."}
    - {text: "A Turner comes by, lifts the smallest of you, sniffs, says 'Not yet' and puts them back."}
    - {text: "A Debt Man whose candle has gone out. He will tell everything he knows to be walked to the stairs.", monsters: [Debt Man]}
    - {text: "A cold breath from an air shaft. Each torchbearer rolls Dexterity, easy, or the torch goes out."}
    - {text: "The patch of blue on the wall behind you was on a different wall before.", monsters: [Blue Fur]}
  Dungeon:
    - {text: "Wings in the dark, coming for the light.", monsters: [1d4 Wick Moth]}
    - {text: "Someone in rotted finery, holding a bottle, asks if this is the right house.", monsters: [Late Guest]}
    - {text: "A voice from a shaft overhead repeats what you said three rooms ago, and offers what someone else said.", monsters: [Flue Lurker]}
    - {text: "A party of rats is mapping the place. They will compare notes, and be rude about yours.", monsters: [1d4 Lettered Rat]}
    - {text: "A chalk arrow, and under it in the same writing: 'No.'"}
    - {text: "Another expedition's porter, sitting on the luggage. They told him ten minutes, two days ago."}
    - {text: "The carpet in this passage is the only carpet you have seen down here.", monsters: [1d4+1 Blue Fur]}
    - {text: "There is one set of footsteps too many, and it is getting better at keeping time.", monsters: [Understudy]}
  Forest:
    - {text: "Men with sacks on their heads need the price of a plow.", monsters: [1d4+1 Seasonal Robber]}
    - {text: "A boar steps onto the path with a court paper nailed to its collar.", monsters: [Acquitted Boar]}
    - {text: "A charcoal burner who has not spoken since spring. It all comes out at once, and some of it is useful."}
    - {text: "Something small is crying in a hollow tree. It is an Orphaned Cub, and it has decided on one of you."}
    - {text: "A nest of colored glass hangs over the path. One pane has most of a saint on it.", monsters: [1d4 Glazier Wasp]}
    - {text: "A knight in a clearing, with ivy up one leg, asks hopefully whether you are any good.", monsters: [Rusted Knight]}
    - {text: "A lane of smoking stumps, forty feet wide. The Kiln Sow passed this morning, and has left a piglet behind."}
  Hills:
    - {text: "A pebble bounces past, then a larger one. Something above you is chewing.", monsters: [1d3 Scree Goat]}
    - {text: "A shepherd has three more sheep than she had yesterday and would like a second opinion.", monsters: [3 Fleeced Wolf]}
    - {text: "A milestone is coming down the road, toward a village.", monsters: [Strayed Milestone]}
    - {text: "A hermit, who would like to know if people are still talking about how he left."}
    - {text: "A scorched pit with a Fallen Star at the bottom. Two farmers are arguing about whose fault it is."}
    - {text: "Sleet, out of season, and ice on the blossom. The Thirteenth Month is one valley away."}
    - {text: "Five new crags stand in a row where there were none. They have nails."}
  Marsh:
    - {text: "One of those two dead trees has just taken a step.", monsters: [Steeple Heron]}
    - {text: "Good boots, hardly worn, left beside the causeway.", monsters: [1d3 Boot Leech]}
    - {text: "A brown hand rises from the peat and makes a writing motion.", monsters: [Peat Witness]}
    - {text: "An eel wife will punt you across the next hex for news of her sister, good or bad, but preferably bad."}
    - {text: "Fog. Whoever leads rolls Willpower, normal, or four hours later you find your own footprints."}
    - {text: "A village on stilts is moving house, all together, on a count of three. They could use more hands."}
    - {text: "The only plank bridge for miles, and it is occupied.", monsters: [1d3 Toll Goose]}
  Salt Flats:
    - {text: "A cottage with a lamp in the window, and a wide track leading up to it.", monsters: [Dune Lodger]}
    - {text: "Salt rakers with bandaged eyes will trade water for anything green, just to look at."}
    - {text: "A ship sits upright forty miles from the sea. The mate is keeping it painted, and has a Corked Gale he dares not open."}
    - {text: "A line of gray clerks carries ledgers down a stair in the salt. It closes behind the last."}
    - {text: "A wedding party, very dry, asks how much farther it is.", monsters: [1d4 Late Guest]}
    - {text: "A row of pegs runs to the horizon. On one side of it there is less than there was, and someone tall is coming back along the line.", monsters: [The Surveyor]}
  Farmland:
    - {text: "The scarecrows in this field have dug a trench.", monsters: [1d4 Veteran Scarecrow]}
    - {text: "Crows on a fence are counting you and your luggage.", monsters: [1d4 Tithe Crow]}
    - {text: "A gate, a goose, and a long way round.", monsters: [Toll Goose]}
    - {text: "Rain is coming and the hay is out. Four hours' help earns a bed, two rations and the local news."}
    - {text: "A woman with a drum tosses a coin to the nearest of you.", monsters: [Recruiting Sergeant]}
    - {text: "Men are carrying a family's beds out to a cart. The grandmother is still in one.", monsters: [Under-Steward, 1d3 Debt Man]}
    - {text: "A plowman has turned up a stone stair. He will sell it, as seen, for a bag of copper."}
    - {text: "A peddler with a Homing Boot on a string. He has sold it nine times."}
  Town:
    - {text: "Two large men have a paper with nearly your name on it.", monsters: [2 Debt Man]}
    - {text: "A funeral is short of one bearer. The coffin is much too light, and the widow sees you notice."}
    - {text: "A dead clockmaker's goods are being auctioned. Lot 40 is ticking, and nobody else will bid."}
    - {text: "A shopkeeper says you were in yesterday, and that your voice sounds better today."}
    - {text: "Wasps are leaving with the chapel's east window. The sexton offers silver.", monsters: [1d4+1 Glazier Wasp]}
    - {text: "A rat in a drain asks if you would mind borrowing a book for it."}
    - {text: "There is a new tax on carrying rope. The collector's badge is still wet."}
    - {text: "The inn's chimney has been telling the guests about each other. The landlord wants it stopped, or at least slowed.", monsters: [Flue Lurker]}

terrains:
  Forest: {mark: "♣", encounters: Forest}
  Hills: {mark: "▲", encounters: Hills}
  Marsh: {mark: "≈", encounters: Marsh}
  Salt Flats: {mark: "∴", encounters: Salt Flats}
  Farmland: {mark: '"', encounters: Farmland}
  Town: {mark: "⌂", encounters: Town}

names: [
  Abner Tuck, Agnes Pell, Bram Oddie, Bettany Crake, Col Harbottle, Cissy Marl, Dunstan Reeve, Dilys Garrow,
  Edric Sallow, Effie Stroud, Fulke Tansy, Freda Noakes, Gil Pottage, Gudrun Ash, Hob Lantry, Hester Quarles,
  Ivo Dunnock, Ines Barrowby, Jory Flack, Joan Tolliver, Kit Mallender, Kezia Thrale, Lambert Oakum, Lettice Vane,
  Mungo Spratt, Maud Ferrier, Nat Cobbold, Nesta Rudd, Osric Dabb, Odile Wherry, Piers Gannet, Prue Haddow,
  Rafe Tillage, Rahel Stook, Silas Umber, Sunniva Peck, Tam Okoro, Ursula Bream, Wat Farthing, Yeva Loam
]

beliefs:
  - "Nobody gets left in the dark."
  - "A debt is a debt, even to a goose."
  - "Anything that can talk can be talked to."
  - "The dead have done enough and should be let alone."
  - "A locked door is a kind of insult."
  - "Children are to be told the truth."
  - "Whoever has eaten with me is safe from me."
  - "My brother is alive."
  - "No one is better than me, and I will tell them so."
  - "A job is not done until the tools are put away."
  - "The rich can spare it."
  - "Animals did not ask to be involved."
  - "I ran once. Once is the limit."
  - "Everything should be written down."
  - "The oldest goes first."
  - "Luck has to be given a chance."
  - "A promise made drunk still counts."
  - "There is a sensible explanation."
  - "Everyone gets one warning."
  - "My village will hear of me."
  - "Nothing should be kept in a cage."
  - "The gods are doing their best and need help."
  - "Most things can be mended."
  - "Somebody has to go and look."

dungeons:
  The Hundred-Year Cheese:
    text: >-
      A century ago the village of Marl Edge borrowed against its pastures, and promised to repay with one great
      cheese, aged a hundred years. It is due at dawn. Tibb Harrow, the cellarer, went down for it three days ago and
      has not come up. Bring up Tibb and the cheese, says the village, and keep anything down there that you cannot eat.


      Three parties are below. The Turners, dead monks, tend the cheeses and would like to be told they can stop.
      Mr. Sleath, the lender's under-steward, wants the cheese to be late, so that the pastures are forfeit. The rats,
      who can talk, want to move to a town.


      The secret: the rats have eaten the cheese hollow and live in it. It was pressed under a spellbook, which is why
      they can talk. But the bond (room 6) asks only for 'the cheese, whole in its rind, with all that is in it, to be
      housed by the lender forever.' The lender has a town house with a library.


      There is no light below, and the mold moves in the dark. Whenever the party has no light for a turn, one Blue Fur
      arrives. A doused torch takes a turn to relight. Dawn is four hours off.
    encounters: Cheese Cellars
    rooms:
      - name: The Dairy Steps
        read: >-
          Forty steps lead down to a whitewashed landing and a smell you could lean on. Ahead is an arch. A drain,
          just wide enough for shoulders, runs off to the left, and there are tall double doors on the right. A sign
          says KEEP A LIGHT BURNING. Someone has underlined it with a knife.
        notes: >-
          The arch leads to 2 and the drain to 4. The doors to the hoist (12) are barred on the far side, and something
          there slops when knocked at. Forcing them is Fortitude, hard, and 10 minutes a try. In the dust, one pair of
          clogs goes in, then three pairs of town boots. Spare torches stand in a churn.
        exits: [2, 4, 12]
        loot: [3 Torch]
      - name: The Salting Room
        read: >-
          Stone troughs of brine line the walls. Three pale things the size of terriers, with too many legs, are
          eating a leather apron. They stop, and turn toward whoever has the food.
        notes: >-
          An easy fight, and a thrown ration avoids it. The apron is Tibb's. In its pocket are her wages and a note:
          'Feed Starter DAILY. Salt stops the Blue. Never tread on the clean bit.' Slow thumping comes from 3, and
          a creak from 5.
        exits: [1, 3, 5]
        monsters: [3 Cheese Mite]
        loot: [Block of Salt, Bag of Copper]
      - name: The Turning Gallery
        read: >-
          Shelves of cheeses run off beyond your light. Four monks are working along them, lifting each one, turning
          it and setting it down. They have been dead a long time, but the air here has been good for them. One says,
          without stopping, 'Are you the relief?'
        notes: >-
          Brother Ambry talks. The abbot said to carry on until he got back, eighty years ago. They will take orders
          from anyone wearing his chain (in 9), or be argued into a rest with Willpower, hard. Once relieved, they
          offer one last job, such as carrying the great cheese. Ambry says it has been getting lighter, and that
          the trick in 7 is that everyone gets a day off. Harm a cheese and all four fight, as Turners. Ask for one and
          they hand it over.
        exits: [2, 6, 7]
      - name: The Whey Drain
        read: >-
          A brick pipe slopes down, ankle-deep in something sour. You will have to crawl. Halfway along, the roof dips
          almost to the water, and beyond the dip something glints.
        notes: >-
          Getting a lit torch past the dip is Dexterity, normal, unless they think of floating it. Anyone in two or more
          pieces of armor rolls Fortitude, easy, or sticks for 10 minutes. The glint is the rats' savings, stacked on
          a ledge with a tiny inventory. The rats in 8 will know if it is taken, and think well of anyone who leaves it.
        exits: [1, 8]
        loot: [Christening Spoons]
      - name: The Press Room
        read: >-
          An oak screw as thick as a tree goes up into the dark, creaking. The floor is filthy, except for a wide,
          perfectly clean circle in the middle. At the center of the circle lies a very flat hat, and next to it a purse.
        notes: >-
          The circle is the bed of the press, and a person's weight brings down the stone: Dexterity, normal, or 1d6
          damage. Anyone who looks up sees it, and the edge of the room is safe. The stone winds itself back up over 10
          minutes and works just as well on monsters. The hat's owner is in 6, shaken. A low door marked with tiny
          writing leads to 8.
        exits: [2, 6, 8]
        loot: [Bag of Silver]
      - name: The Counting Room
        read: >-
          Two large men, one of them hatless, sit close to a candle stub. A small man with clean cuffs is going through
          the desk. 'The cellars are closed,' he says. 'Until just after dawn.'
        notes: >-
          Mr. Sleath only has to waste their time. He offers the gold if they go home, and sets his men on them if they
          push on toward 9. The men are afraid of the dark and change sides for two torches, or on Willpower, normal,
          once one is hurt. The bond is in Sleath's coat: 'the cheese, whole in its rind, with all that is in it, to
          be housed by the lender forever.' He does not know the cheese is hollow. If left free, he follows them to 12
          to cut the rope.
        exits: [3, 5, 9]
        monsters: [Under-Steward, 2 Debt Man]
        loot: [Bag of Gold, Dagger]
      - name: The Novices' Door
        read: >-
          A stone door has no handle. In front of it four stone cheeses sit on spindles, each black side up and white
          side down. The lintel says: EACH DAY TURN THREE AND LET ONE REST. COME IN WHEN ALL ARE WHITE. Above you is
          a spout, crusted with salt.
        notes: >-
          The door clicks after every three different cheeses turned. The answer takes four rounds, resting a different
          cheese each time; coins on the table help. Turning the same cheese twice in a round, or pulling at the door,
          resets them all and opens the spout: each torchbearer rolls Dexterity, normal, or the torch is soaked and
          ruined. Breaking through to 10 is Fortitude, hard, and 30 minutes.
        exits: [3, 10]
      - name: The Rats' Frontier
        read: >-
          A ruler laid across two corks bars the way. Behind it stands a rat with a hatpin. 'Good evening,' it says.
          'Purpose of visit?' A great many small eyes wait for your answer.
        notes: >-
          Madam Speaker Colophon comes if sent for. The rats want a town, books and no cats. They are hiding something
          and are bad at it: Willpower, normal, or a gift of anything written, and they confess about the cheese. They pay
          the gold to anyone who promises them a new home, warn of the ceiling in 9, and show the rat run to 11, which
          a person can just squeeze through. If attacked, six Lettered Rats fight for a round, then vote to leave.
        exits: [4, 5, 9, 11]
        loot: [Bag of Gold]
      - name: The Blue Room
        read: >-
          Everything here is covered in deep blue velvet: shelves, floor, and a seated figure with a chain around its
          neck and a pot on its head. Your torch burns low. Small blue flakes are drifting down through the light.
        notes: >-
          Three Blue Furs drop from the ceiling, with surprise unless someone looks up or the rats warned them. They do
          not follow past salt. The figure is the abbot, who sat down for a moment and let his candle go out. The pot
          is a sound helmet, and the draught is in his sleeve. Searching him without covering your face is Fortitude,
          easy, or you cough loudly enough for an encounter roll.
        exits: [6, 8, 11]
        monsters: [3 Blue Fur]
        surprise: true
        loot: [Chain of Office, Helmet, Healing Draught]
      - name: The Abbot's Study
        read: >-
          A dry little room with a cot and a shelf of prizes, all pewter but one. On the desk is a huge book with a
          round, greasy stain on its back cover. It is muttering.
        notes: >-
          The book is a Spellbook. The daybook beside it says: 'Press weight cracked. Used the big book on the great
          cheese. Cannot see that it will matter.' The Golden Cow is the prize that is not pewter. This room is free of
          mold and safe in the dark. A back door, bolted on this side, opens into 11.
        exits: [7, 11]
        loot: [Spellbook, Golden Cow]
      - name: The Great Vault
        read: >-
          The cheese stands on its edge, taller than you are, brown and hard as a saddle. A woman is kneeling beside it
          inside a ring of salt, with a pot of wax. 'It is perfectly all right,' she says. 'Do not knock on it.'
        notes: >-
          Tibb found it hollow and has been patching holes ever since, too ashamed to come up. Two hundred rats are
          inside, keeping very quiet. She has never read the bond. Shown it, she laughs until she has to lie down, and
          the rats vote to go. They hand over the gems, which the monks hid in the curd from a tax collector and which
          have been hard on the teeth. Rolling the cheese to 12, the only door wide enough, is Fortitude, normal, or
          no roll for Turners. A failure cracks it, and patching takes 30 minutes. The door to 10 is bolted from behind.
        exits: [8, 9, 10, 12]
        loot: [Bag of Gems]
      - name: The Hoist
        read: >-
          A platform hangs under a shaft, with the night sky at the top. Between you and it stands a copper vat with
          MOTHER painted on the side. Something white has risen over the rim and is feeling about on the floor.
        notes: >-
          The Old Starter has not been fed since Tibb came down, and goes for the great cheese unless someone gets in
          its way. Three rations or a cheese from 3 settle it, and Tibb would rather it lived. It cannot leave the room.
          The silver is in the vat, thrown in for luck. Hauling up takes 10 minutes; if Sleath cuts the rope, catching
          it is Dexterity, normal, and a miss means the steps and another hour. The barred doors open on 1. At dawn the
          lender taps the rind, frowns and signs. The cheese thanks him.
        exits: [1, 11]
        monsters: [The Old Starter]
        loot: [Bag of Silver]
