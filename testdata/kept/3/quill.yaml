# These are Rollbook's house rules, not Quill & Codex's own. Change whatever your table plays differently.
# The format is in docs/packs.md.
format: 1
rules: quill
name: Rollbook House Rules

traits: [Agility, Might, Wits, Heart]
starting dice: [d12, d10, d8, d6]
points: 3
refresh: by hand
health: 10
damage: 1d6
ties: adventurer

names: [
  Ansel Rook, Bridie Fallow, Caspar Nym, Delphine Orr, Emeka Sloane, Fenna Tarry, Gideon Larch, Hanne Wick,
  Idris Pomfret, Juno Askew, Kasimir Dole, Linnet Shaw, Matthias Gault, Noor Halliday, Orla Finch, Pascoe Drew,
  Quenby Moss, Rosalind Teague, Soren Pike, Tamsin Ault, Ulric Penny, Vida Marsh, Wilf Carrow, Zillah Crewe
]

callings:
  Roof Runner:
    text: "You deliver messages across a city whose streets you hardly know."
    traits: [Agility, Wits, Heart, Might]
    skills: {Hiding: 2, Climbing: 1, Locks: 1}
    abilities:
      - name: Light on the Tiles
        text: "You are gone before the footing finds out. Move your Agility die up a step."
        bumps: own
        trait: Agility
        uses: 2
      - name: Been Here Before
        text: "You once saw this place through its skylight. Move the Challenge die down a step."
        bumps: challenge
        uses: 1
  Barge Hauler:
    text: "You have pulled forty tons upstream since you were twelve. Most other things come quite easily."
    traits: [Might, Heart, Agility, Wits]
    skills: {Lifting: 2, Brawling: 1, Boats: 1}
    abilities:
      - name: Lean Into It
        text: "Dig in your heels and move your Might die up a step."
        bumps: own
        trait: Might
        uses: 2
      - name: Had Heavier
        text: "Say what it was, and move the die of a Might Challenge down two steps."
        bumps: challenge
        steps: 2
        trait: Might
        uses: 1
  Margin Witch:
    text: "You learned magic from what other readers wrote in the edges of dull books."
    traits: [Wits, Heart, Agility, Might]
    skills: {Lore: 2, Languages: 1, Forgery: 1}
    abilities:
      - name: Strike Out
        text: "Draw a line in the air through the worst part of the problem. Move the Challenge die down two steps."
        bumps: challenge
        steps: 2
        uses: 1
        spell: true
      - name: Underline
        text: "Ink a stroke under your own name, and be more so. Move your die up a step."
        bumps: own
        uses: 2
        spell: true
  Go-Between:
    text: "You have arranged eleven marriages and two surrenders, with much the same speech."
    traits: [Heart, Wits, Might, Agility]
    skills: {Persuading: 2, Gossip: 1, Manners: 1}
    abilities:
      - name: I Know Your Aunt
        text: "And she would be sorry to hear about this. Move the die of a Heart Challenge down a step."
        bumps: challenge
        trait: Heart
        uses: 2
      - name: Perfectly Calm
        text: "Behave as though it has all been agreed. Move your die up two steps."
        bumps: own
        steps: 2
        uses: 1
  Pass Guide:
    text: "You take people over the mountains, and bring most of their luggage too."
    traits: [Wits, Might, Agility, Heart]
    skills: {Tracking: 2, Archery: 1, Climbing: 1}
    abilities:
      - name: Sure Feet
        text: "You test a thing before you stand on it. Your Agility die is always a step higher."
        bumps: own
        trait: Agility
      - name: A Word with the Wind
        text: "Whistle, and the weather takes your side for a moment. Move the Challenge die down a step."
        bumps: challenge
        uses: 1
        spell: true

npcs:
  Pantry Imp:
    text: "Six inches of spite in an eggshell helmet. It will betray anyone for jam."
    health: 1
    defence: d4
    attack: d4
    against: Agility
    damage: 1d2
  Sleepy Sentry:
    text: "Has an hour of his watch left and wants nothing to happen in it."
    health: 4
    defence: d4
    attack: d6
    against: Agility
    damage: 1d4
  Yard Dog:
    text: "Knows the length of its chain exactly, and lies well short of it to encourage you."
    health: 4
    defence: d6
    attack: d6
    against: Agility
    damage: 1d4
  Helpful Stranger:
    text: "Knows a shortcut. Her two brothers are waiting in it."
    health: 5
    defence: d8
    attack: d6
    against: Wits
    damage: 1d4
  Dockside Bruiser:
    text: "Paid to throw people in the harbor. He asks first whether they can swim."
    health: 8
    defence: d6
    attack: d8
    against: Might
    damage: 1d6
  Ink Hound:
    text: "Poured from a bottle to hunt whoever signed a certain page. It runs in the rain."
    health: 6
    defence: d8
    attack: d8
    against: Agility
    damage: 1d6
  Disappointed Ghost:
    text: "Expected better of you, and says so in a voice you know. It leaves if someone finishes its work."
    health: 8
    defence: d10
    attack: d8
    against: Heart
    damage: 1d4
  Fencing Mistress:
    text: "Corrects your grip while stabbing you. She will not strike anyone who asks a good question."
    health: 10
    defence: d12
    attack: d10
    against: Agility
    damage: 1d6
  Orchard Giant:
    text: "Has apple trees growing along his back and hates to be picked. He sleeps from first frost."
    health: 20
    defence: d6
    attack: d10
    against: Might
    damage: 1d10
  Mirror Duchess:
    text: "Rules the far side of every looking glass, and is short of subjects. She cannot do anything until someone in the room has done it first."
    health: 16
    defence: d12
    attack: d12
    against: Wits
    damage: 1d8
  Belfry Wyrm:
    text: "Has swallowed the bells of nine towns and can be heard coming for miles. It wants one more to finish the tune."
    health: 28
    defence: d12
    attack: d12
    against: Might
    damage: 2d6
  The Last Page:
    text: "A quiet figure who knows how everyone's story ends and has come to tell you yours. It can be put off by a better story, once."
    health: 36
    defence: d20
    attack: d20
    against: Heart
    damage: 2d6
