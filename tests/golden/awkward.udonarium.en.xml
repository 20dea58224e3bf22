<?xml version="1.0" encoding="UTF-8"?>
<character location.name="table" location.x="0" location.y="0">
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
        <data type="numberResource" currentValue="0" name="Hexes_to_15">15</data>
        <data name="Mod">0</data>
        <data name="Damage">0</data>
      </data>
      <data name="Weapons">
        <data type="numberResource" currentValue="7" name="Gun_1_ammo">12</data>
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
      <data name="Other_skills">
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
Set Hexes_to_15 each turn, Damage for a knockdown check, and Mod for anything else. Lower a core before its check.
# not a heading
- not a list
1. nor this
[link](x)
=SUM(1), &lt;script&gt;alert(1)&lt;/script&gt;, #panic(), a|b, {x}, ../x, @x, +1</data>
      </data>
    </data>
  </data>
  <chat-palette dicebot="DiceBot">{Initiative}+{Mod}-2D6&gt;=0 Initiative
{Command}+{Mod}-2D6&gt;=0 Team initiative [2 wins, 12 loses]
({Evasion}+{Dodge})/2F+{Hexes_to_15}/3F+{Mod}-2D6&gt;=0 Dodge [2 succeeds, 12 fails]
({Shooting}+{Gunnery})/2F+1-{Hexes_to_15}/3F+1/({Hexes_to_15}+1)F+1+{Mod}-2D6&gt;=0 Gun_1, near (power 5) [2 succeeds, 12 fails]
({Shooting}+{Gunnery})/2F+1-{Hexes_to_15}/3F+1/({Hexes_to_15}+1)F+{Mod}-2D6&gt;=0 Gun_1, middle (power 5) [2 succeeds, 12 fails]
({Shooting}+{Gunnery})/2F+1-{Hexes_to_15}/3F+1/({Hexes_to_15}+1)F-1+{Mod}-2D6&gt;=0 Gun_1, far (power 5) [2 succeeds, 12 fails]
({Attack}+{Piloting})/2F+0-{Hexes_to_15}/3F+1/({Hexes_to_15}+1)F+{Mod}-2D6&gt;=0 Blade (power 5, UNUSABLE) [2 succeeds, 12 fails]
({Attack}+{Piloting})/2F+0-{Hexes_to_15}/3F+1/({Hexes_to_15}+1)F+{Mod}-2D6&gt;=0 長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長 (power 5, DESTROYED) [2 succeeds, 12 fails]
({Attack}+{Piloting})/2F+{Mobility}/3F-{Hexes_to_15}/3F+1/({Hexes_to_15}+1)F+{Mod}-2D6&gt;=0 Unarmed, shove (power: half of Melee power) [2 succeeds, 12 fails]
({Attack}+{Piloting})/2F+{Mobility}/3F-3-{Hexes_to_15}/3F+1/({Hexes_to_15}+1)F+{Mod}-2D6&gt;=0 Ram [2 succeeds, 12 fails]
({Mobility}+{Melee_power}+{Piloting})/2F+{Mod}-2D6&gt;=0 Grab, block, break through, escape [2 wins, 12 loses]
{Melee_power}+{Piloting}+{Mod}-2D6&gt;=0 Pin, shove contest [2 wins, 12 loses]
({Attack}+{Piloting})/2F+{Mod}-2D6&gt;=0 Grip [2 wins, 12 loses]
({Evasion}+{Dodge})/2F+{Mod}-2D6&gt;=0 Resist a grip [2 wins, 12 loses]
2D6&lt;={Piloting}+{Mobility}-{Hexes_to_15}/3F-{Damage}+{Mod} Knockdown [2 succeeds, 12 fails]
2D6&lt;={Piloting}+{Mod} Stand up [2 succeeds, 12 fails]
2D6&lt;={Strength}+{Mod} G-force [2 succeeds, 12 fails]
2D6&lt;={Search}+{Sensors}/2F+{Mod} Scan [2 succeeds, 12 fails]
2D6&lt;=5+({胴体_改_core}-5)*(({胴体_改_core}+995)/1000F)+{Mod} Core check: 胴体|改 [2 succeeds, 12 fails]
2D6&lt;={Strength}+{Mod} Pilot: Strength [2 succeeds, 12 fails]
2D6&lt;={Agility}+{Mod} Pilot: Agility [2 succeeds, 12 fails]
2D6&lt;={Perception}+{Mod} Pilot: Perception [2 succeeds, 12 fails]
2D6&lt;={Intellect}+{Mod} Pilot: Intellect [2 succeeds, 12 fails]
2D6&lt;={Full_spirit}+{Mod} Pilot: Spirit [2 succeeds, 12 fails]
2D6&lt;={Charm}+{Mod} Pilot: Charm [2 succeeds, 12 fails]
2D6&lt;={Initiative}+{Mod} Pilot: Initiative [2 succeeds, 12 fails]
2D6&lt;={Piloting}+{Mod} Pilot: Piloting [2 succeeds, 12 fails]
2D6&lt;={Dodge}+{Mod} Pilot: Dodge [2 succeeds, 12 fails]
2D6&lt;={Gunnery}+{Mod} Pilot: Gunnery [2 succeeds, 12 fails]
2D6&lt;={Command}+{Mod} Pilot: Command [2 succeeds, 12 fails]
2D6&lt;={Search}+{Mod} Pilot: Search [2 succeeds, 12 fails]
2D6&lt;={x}+{Mod} Pilot: (x) [2 succeeds, 12 fails]
2D6&lt;={1}+{Mod} Pilot: -1 [2 succeeds, 12 fails]
2D6 Hit location: 2 critical / 3-10 body / 11 tail / 12 body
2D6 Critical: 2-5 body / 6-7 weapon / 8-9 body / 10 tail / 11 weapon / 12 body
1D6 Core damage: head: 1-3 nothing / 4 Sensor range -2 / 5 Attack -1 / 6 Evasion -1
1D6 Core damage: body: 1-3 nothing / 4 Output -1 / 5 Acceleration -1 / 6 Mobility -1
1D6 Core damage: leg: 1-3 nothing / 4 Jump -1 / 5 Top speed -1 / 6 Mobility -1
1D6 Core damage: wing: 1-3 nothing / 4 Jump -1 / 5 Top speed -1 / 6 Mobility -1
1D6 Core damage: arm: 1-3 nothing / 4-5 Melee power -1 / 6 Attack -1
1D6 Core damage: tail: 1-3 nothing / 4-5 Melee power -1 / 6 Attack -1</chat-palette>
</character>
