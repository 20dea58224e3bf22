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
      <data name="部位">
        <data type="numberResource" currentValue="0" name="胴体_改_防護点">8</data>
        <data type="numberResource" currentValue="14" name="胴体_改_中枢">18</data>
        <data type="numberResource" currentValue="0" name="bold_Tail_防護点">5</data>
        <data type="numberResource" currentValue="0" name="bold_Tail_中枢">7</data>
      </data>
      <data name="戦闘中の値">
        <data type="numberResource" currentValue="5" name="気合い">8</data>
        <data type="numberResource" currentValue="0" name="速度修正">5</data>
        <data type="numberResource" currentValue="1" name="静止">1</data>
        <data name="修正">0</data>
        <data name="ダメージ">0</data>
      </data>
      <data name="武装">
        <data type="numberResource" currentValue="7" name="Gun_1_弾数">12</data>
      </data>
      <data name="目標値">
        <data name="格闘目標">8</data>
        <data name="射撃目標">7</data>
        <data name="回避目標">7</data>
        <data name="阻止突破目標">11</data>
        <data name="転倒目標">14</data>
      </data>
      <data name="戦闘能力">
        <data name="攻撃力">8</data>
        <data name="射撃力">7</data>
        <data name="回避力">7</data>
        <data name="格闘威力">8</data>
        <data name="攻撃回数">2</data>
        <data name="射撃攻撃回数">1</data>
        <data name="加速力">5</data>
        <data name="最高速">10</data>
        <data name="跳躍力">0</data>
        <data name="索敵範囲">9</data>
      </data>
      <data name="能力値">
        <data name="射撃能力">4</data>
        <data name="格闘能力">4</data>
        <data name="運動性">5</data>
        <data name="装甲能力">4</data>
        <data name="搭載能力">4</data>
        <data name="反応">4</data>
        <data name="索敵能力">4</data>
        <data name="出力">4</data>
      </data>
      <data name="パイロット">
        <data name="IN値">7</data>
        <data name="操縦_ゾイド">9</data>
        <data name="回避_ゾイド">7</data>
        <data name="砲術_ゾイド">7</data>
        <data name="戦闘指揮">7</data>
        <data name="索敵">7</data>
        <data name="体力">7</data>
        <data name="敏捷力">7</data>
        <data name="知覚能力">7</data>
        <data name="知力">7</data>
        <data name="気合いの最大値">8</data>
        <data name="魅力度">7</data>
      </data>
      <data name="技能">
        <data name="x">8</data>
        <data name="1">9</data>
      </data>
      <data name="情報">
        <data type="note" name="メモ">中型、パイロット:=SUM(1)
大破([bold]Tail)
Gun_1(胴体|改、威力5、攻撃範囲6,1,2、射程9)
Blade([bold]Tail、威力5、攻撃範囲6,1,2、射程格闘、使用不能)
長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長(胴体|改、威力5、攻撃範囲6,1,2、射程格闘、破壊)
距離:近距離3まで、中距離6まで、遠距離9まで
毎ターン「速度修正」を移動距離÷3(最大5)に、「静止」を移動しなければ1、移動したら0にします。転倒判定では「ダメージ」を、その他の修正は「修正」を設定します。成功度は目標値−出目です。
損傷したら目標値を手で直します(端数切り捨て)。格闘:(攻撃力+操縦)÷2、射撃:(射撃力+砲術/ゾイド)÷2、回避:(回避力+回避/ゾイド)÷2、阻止・突破:(運動性+格闘威力+操縦)÷2、転倒:操縦+運動性+大破していない脚(空中では翼)の数。
# not a heading
- not a list
1. nor this
[link](x)
=SUM(1)、&lt;script&gt;alert(1)&lt;/script&gt;、#panic()、a|b、{x}、../x、@x、+1</data>
      </data>
    </data>
  </data>
  <chat-palette dicebot="DiceBot">◆ 毎ターン(どの判定も2は自動成功・12は自動失敗)
2D6&lt;={IN値}+{修正} 主導権
2D6&lt;={回避目標}+{速度修正}+{修正} 回避
:気合い-1
◆ 格闘
2D6&lt;={格闘目標}-{速度修正}+{静止}+{修正} Blade(威力5、使用不能)
2D6&lt;={格闘目標}-{速度修正}+{静止}+{修正} 長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長長(威力5、破壊)
2D6&lt;={格闘目標}+1-{速度修正}+{静止}+{修正} 通常格闘・押し出し(威力4)
◆ 射撃(3ヘクス以内は修正+1、6ヘクスを超えると-1)
2D6&lt;={射撃目標}+1-{速度修正}+{静止}+{修正} Gun_1(威力5)
:Gun_1_弾数-1
◆ 被弾したとき(中枢を減らしてから判定)
2D6&lt;={胴体_改_中枢}+{修正} 中枢判定:胴体|改
2D6&lt;=5+{修正} 中枢判定:中枢が5以下のとき
2D6&lt;={転倒目標}-{速度修正}-{ダメージ}+{修正} 転倒判定
2D6&lt;={操縦_ゾイド}+{修正} 起き上がり判定
◆ 各種の表(原典の表ではありません)
2D6 命中部位表(zoidsheet独自):2 クリティカル / 3-10 胴体 / 11 尾 / 12 胴体
2D6 クリティカル表(zoidsheet独自):2-5 胴体 / 6-7 武器 / 8-9 胴体 / 10 尾 / 11 武器 / 12 胴体
1D6 中枢破損表:胴体(zoidsheet独自):1-3 なし / 4 出力 -1 / 5 加速力 -1 / 6 運動性 -1
1D6 中枢破損表:尾(zoidsheet独自):1-3 なし / 4-5 格闘威力 -1 / 6 攻撃力 -1
◆ その他の判定
2D6&lt;={格闘目標}-2-{速度修正}+{静止}+{修正} 体当たり
2D6&lt;={阻止突破目標}+{修正} つかみかかり・阻止・突破・ふりほどき
2D6&lt;={格闘威力}+{操縦_ゾイド}+{修正} 押さえ込み・押し出しの対抗
2D6&lt;={格闘目標}+{修正} 握りつぶし
2D6&lt;={回避目標}+{修正} 握りつぶしへの抵抗
2D6&lt;={戦闘指揮}+{修正} チームの主導権
2D6&lt;={体力}+{修正} 過剰加速判定
2D6&lt;={索敵}+2+{修正} 索敵判定
◆ パイロット
2D6&lt;={体力}+{修正} パイロット:体力
2D6&lt;={敏捷力}+{修正} パイロット:敏捷力
2D6&lt;={知覚能力}+{修正} パイロット:知覚能力
2D6&lt;={知力}+{修正} パイロット:知力
2D6&lt;={気合いの最大値}+{修正} パイロット:気合い
2D6&lt;={魅力度}+{修正} パイロット:魅力度
2D6&lt;={操縦_ゾイド}+{修正} パイロット:操縦/ゾイド
2D6&lt;={索敵}+{修正} パイロット:索敵
2D6&lt;={x}+{修正} パイロット:(x)
2D6&lt;={1}+{修正} パイロット:-1</chat-palette>
</character>
