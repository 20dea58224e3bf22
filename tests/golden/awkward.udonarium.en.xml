<?xml version="1.0" encoding="UTF-8"?>
<character location.name="table">
  <data name="character">
    <data name="image">
      <data type="image" name="imageIdentifier" />
    </data>
    <data name="common">
      <data name="name">[/] *Liger* &lt;b&gt; ゼロ</data>
      <data name="size">1</data>
    </data>
    <data name="detail">
      <data name="Parts">
        <data type="numberResource" currentValue="0" name="胴体_改_armor">8</data>
        <data type="numberResource" currentValue="14" name="胴体_改_core">18</data>
        <data type="numberResource" currentValue="0" name="bold_Tail_armor">5</data>
        <data type="numberResource" currentValue="0" name="bold_Tail_core">7</data>
      </data>
      <data name="In_play">
        <data type="numberResource" currentValue="5" name="Spirit">8</data>
        <data type="numberResource" currentValue="0" name="Speed">5</data>
        <data type="numberResource" currentValue="1" name="Still">1</data>
        <data name="Mod">0</data>
        <data name="Damage">0</data>
      </data>
      <data name="Weapons">
        <data type="numberResource" currentValue="7" name="Gun_1_ammo">12</data>
      </data>
      <data name="Targets">
        <data name="Melee_target">8</data>
        <data name="Shot_target">7</data>
        <data name="Dodge_target">7</data>
        <data name="Struggle_target">11</data>
        <data name="Knockdown_target">14</data>
      </data>
      <data name="Combat_values">
        <data name="Attack">8</data>
        <data name="Shooting">7</data>
        <data name="Evasion">7</data>
        <data name="Melee_power">8</data>
        <data name="Attacks">2</data>
        <data name="Shots">1</data>
        <data name="Acceleration">5</data>
        <data name="Top_speed">10</data>
        <data name="Jump">0</data>
        <data name="Sensor_range">9</data>
      </data>
      <data name="Ratings">
        <data name="Shooting_rating">4</data>
        <data name="Melee_rating">4</data>
        <data name="Mobility">5</data>
        <data name="Armor_rating">4</data>
        <data name="Load">4</data>
        <data name="Reaction">4</data>
        <data name="Sensors">4</data>
        <data name="Output">4</data>
      </data>
      <data name="pilot">
        <data name="Initiative">7</data>
        <data name="Piloting">9</data>
        <data name="Dodge">7</data>
        <data name="Gunnery">7</data>
        <data name="Command">7</data>
        <data name="Search">7</data>
        <data name="Strength">7</data>
        <data name="Agility">7</data>
        <data name="Perception">7</data>
        <data name="Intellect">7</data>
        <data name="Full_spirit">8</data>
        <data name="Charm">7</data>
      </data>
      <data name="Skills">
        <data name="x">8</data>
        <data name="1">9</data>
      </data>
      <data name="About">
        <data type="note" name="Notes">medium, pilot: =SUM(1)
Wrecked ([bold]Tail)
Gun_1 (胴体|改, power 5, arcs 6,1,2, range 9)
Blade ([bold]Tail, power 5, arcs 6,1,2, range melee, UNUSABLE)
長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長 (胴体|改, power 5, arcs 6,1,2, range melee, DESTROYED)
Range: near to 3, middle to 6, far to 9
Each turn, set Speed to the hexes moved / 3 (at most 5), and Still to 1 if it did not move, or else 0. Set Damage for a knockdown check, and Mod for anything else. The margin is the target less the roll.
After damage, change the targets by hand, rounding down. Melee: (attack + piloting) / 2. Shot: (shooting + gunnery) / 2. Dodge: (evasion + dodge) / 2. Struggle: (mobility + melee power + piloting) / 2. Knockdown: piloting + mobility + intact legs (wings, in the air).
# not a heading
- not a list
1. nor this
[link](x)
=SUM(1), &lt;script&gt;alert(1)&lt;/script&gt;, #panic(), a|b, {x}, ../x, @x, +1</data>
      </data>
    </data>
  </data>
  <chat-palette dicebot="DiceBot">◆ Every turn (on any check, 2 succeeds and 12 fails)
2D6&lt;={Initiative}+{Mod} Initiative
2D6&lt;={Dodge_target}+{Speed}+{Mod} Dodge
:Spirit-1
◆ Melee
2D6&lt;={Melee_target}-{Speed}+{Still}+{Mod} Blade (power 5, UNUSABLE)
2D6&lt;={Melee_target}-{Speed}+{Still}+{Mod} 長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長 (power 5, DESTROYED)
2D6&lt;={Melee_target}+1-{Speed}+{Still}+{Mod} Unarmed, shove (power 4)
◆ Shooting (Mod +1 up to 3 hexes, -1 beyond 6)
2D6&lt;={Shot_target}+1-{Speed}+{Still}+{Mod} Gun_1 (power 5)
:Gun_1_ammo-1
◆ When hit (lower the core before its check)
2D6&lt;={胴体_改_core}+{Mod} Core check: 胴体|改
2D6&lt;=5+{Mod} Core check: any core at 5 or less
2D6&lt;={Knockdown_target}-{Speed}-{Damage}+{Mod} Knockdown
2D6&lt;={Piloting}+{Mod} Stand up
◆ Tables (not the book's)
2D6 Hit location (zoidsheet's ruling): 2 critical / 3-10 body / 11 tail / 12 body
2D6 Critical (zoidsheet's ruling): 2-5 body / 6-7 weapon / 8-9 body / 10 tail / 11 weapon / 12 body
1D6 Core damage: body (zoidsheet's ruling): 1-3 nothing / 4 Output -1 / 5 Acceleration -1 / 6 Mobility -1
1D6 Core damage: tail (zoidsheet's ruling): 1-3 nothing / 4-5 Melee power -1 / 6 Attack -1
◆ Other rolls
2D6&lt;={Melee_target}-2-{Speed}+{Still}+{Mod} Ram
2D6&lt;={Struggle_target}+{Mod} Grab, block, break through, escape
2D6&lt;={Melee_power}+{Piloting}+{Mod} Pin, shove contest
2D6&lt;={Melee_target}+{Mod} Grip
2D6&lt;={Dodge_target}+{Mod} Resist a grip
2D6&lt;={Command}+{Mod} Team initiative
2D6&lt;={Strength}+{Mod} G-force
2D6&lt;={Search}+2+{Mod} Scan
◆ Pilot
2D6&lt;={Strength}+{Mod} Pilot: Strength
2D6&lt;={Agility}+{Mod} Pilot: Agility
2D6&lt;={Perception}+{Mod} Pilot: Perception
2D6&lt;={Intellect}+{Mod} Pilot: Intellect
2D6&lt;={Full_spirit}+{Mod} Pilot: Spirit
2D6&lt;={Charm}+{Mod} Pilot: Charm
2D6&lt;={Piloting}+{Mod} Pilot: Piloting
2D6&lt;={Search}+{Mod} Pilot: Search
2D6&lt;={x}+{Mod} Pilot: (x)
2D6&lt;={1}+{Mod} Pilot: -1</chat-palette>
</character>
