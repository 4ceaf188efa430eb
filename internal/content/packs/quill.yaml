# These are Rollbook's house rules, not Quill & Codex's own. Change whatever your table plays differently.
# The format is in docs/pack-keys.md.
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

conditions:
  Ashamed: {text: "You can hear how it will sound when they tell it at home.", rolls: worse, save: Heart}
  Blotted: {text: "There is ink in your eyes.", attacks: worse, rounds: 2}
  Deafened: {text: "You hear nothing but bells, and nobody can warn you.", defence: worse, minutes: 10}
  Pinked: {text: "A small, neat cut that will not close.", damage: 1, rounds: 3}
  Struck Out: {text: "There is a line through it, and it is not sure that it should be here.", rolls: worse, rounds: 2}
  Winded: {text: "Bent double, with one hand up.", loses turn: true, rounds: 1}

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
        text: "Say what it was, and move the die of a Might Challenge down two steps. A foe you hit this way saves or is Winded."
        save: Might
        inflicts: Winded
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
        text: "Draw a line in the air through the worst part of the problem. Move the Challenge die down two steps. A foe you hit this way is Struck Out."
        inflicts: Struck Out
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
    tables: [Names]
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
    save: Agility
    inflicts: Blotted
    health: 6
    defence: d8
    attack: d8
    against: Agility
    damage: 1d6
  Disappointed Ghost:
    text: "Expected better of you, and says so in a voice you know. It leaves if someone finishes its work."
    inflicts: Ashamed
    tables: [Unfinished Work]
    health: 8
    defence: d10
    attack: d8
    against: Heart
    damage: 1d4
  Fencing Mistress:
    text: "Corrects your grip while stabbing you. She will not strike anyone who asks a good question."
    inflicts: Pinked
    health: 10
    defence: d12
    attack: d10
    against: Agility
    damage: 1d6
  Orchard Giant:
    text: "Has apple trees growing along his back and hates to be picked. He sleeps from first frost."
    save: Might
    inflicts: Winded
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
    save: Might
    save difficulty: hard
    inflicts: Deafened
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

tables:
  Reactions:
    text: "How someone takes to the Adventurers, when you do not already know."
    entries: |
      2. They attack, or shout for someone who will.
      3-5. They are against you. Winning them over is a d12 Challenge.
      6-8. They are busy. Winning them over is a d8 Challenge.
      9-11. They are curious. Winning them over is a d4 Challenge.
      12. They take you for friends of [[Names]], and cannot do enough for you.
  Oracle:
    text: "Ask a question that can be answered yes or no. If one answer is likelier, roll twice and keep the nearer."
    entries: |
      1. No, and someone has noticed you trying.
      2-4. No.
      5. No, but [[Names]] would know another way.
      6. Yes, but not for long.
      7-9. Yes.
      10. Yes, and there is more.
  Names:
    text: "For someone the players have decided to talk to."
    entries: |
      1. Amara Voss
      2. Bastian Crowe
      3. Cordelia Nash
      4. Dov Lantern
      5. Elspeth Quay
      6. Farid Mercer
      7. Greta Sayle
      8. Hugo Tallis
      9. Imre Falk
      10. Jessamy Holt
      11. Kofi Brandt
      12. Leda Corvin
      13. Milo Ferris
      14. Nadia Spire
      15. Otto Lisle
      16. Petra Dunmore
      17. Remy Calder
      18. Sunita Vale
      19. Tycho Reed
      20. Yara Locke
  Mutations:
    text: "What stray magic leaves behind."
    entries: |
      1. You bleed ink. A cut is good for 1d6 pages.
      2. Your reflection is a second late.
      3. You have a cat's whiskers, and know whether you will fit through a gap.
      4. One hand is glass. It feels no heat, and rings when tapped.
      5. You chime softly on the hour.
      6. Your shadow belongs to [[Names]], who has yours.
      7. A twig grows behind your ear, and bears 1d4 apples each fall.
      8. Your hair stands on end when someone says your name, however far away.
      9. You fold flat, like paper. Unfolding takes a friend.
      10. You have a pair of pigeon's wings, of the size a pigeon would have.
      11. You can read in the dark, but see nothing else there.
      12. Your feet never quite touch the ground. You leave no tracks, and are easily pushed.
  Unfinished Work:
    text: "What keeps a Disappointed Ghost here."
    entries: |
      1. A letter to [[Names]], which stops at 'What I have always meant to say is'.
      2. A scarf, 2d6 inches short.
      3. A game of chess. It is the ghost's move, and the ghost is losing.
      4. A roof with 3d6 tiles still to go, five floors up.
      5. An apprentice who was never told that she is good enough.
      6. A dictionary, complete as far as W.
