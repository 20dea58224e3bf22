// Draws the pieces of sheets/exports/layout/model.py. Strings are only shown, never evaluated.
#let doc = json(bytes(sys.inputs.document))

#let ink = rgb("#17212b")
#let accent = rgb("#1f4e79")
#let muted = rgb("#566270")
#let hair = 0.4pt + rgb("#aab4bf")
#let tint = rgb("#eaf0f6")
#let harm = rgb("#b3261e")
#let harm-tint = rgb("#fbeae8")

#set document(title: doc.title, date: none)
#set text(font: "Noto Sans JP", size: 8pt, fill: ink, lang: doc.language, ligatures: false)
#set par(leading: 0.5em, spacing: 0.5em)
#set block(spacing: 1.3mm)

// Given a letter that it lacks, the font would build it from a bare letter and an accent that it
// cannot place. These fonts come with Typst, so such letters print alike on every machine.
#let alphabets = "[\\p{Latin}\\p{Greek}\\p{Cyrillic}]"
#let borrowed = alphabets + "\\p{M}+" + if sys.inputs.lacking != "" {
  "|[" + alphabets + "&&[" + sys.inputs.lacking + "]]"
}
#show regex(borrowed): set text(font: ("DejaVu Sans Mono", "Libertinus Serif"))
#let accented = regex(alphabets + "\\p{M}+")
#let composed(s) = s.replace(accented, m => m.text.normalize())

// A very long word may break, so that it stays in its cell.
#let long-word = regex("[^\\s\\p{Han}\\p{Katakana}\\p{Hiragana}]{16,}|[ぁぃぅぇぉっゃゅょァィゥェォッャュョ々ー]{8,}")
#let words(s) = composed(s).replace(long-word, m => m.text.clusters().chunks(6).map(c => c.join()).join("\u{200b}"))
// The font has one weight.
#let bold(s, size: 8pt, fill: ink) = text(size: size, fill: fill, stroke: size * 0.032 + fill, words(s))
#let small(s, fill: muted) = text(size: 6.5pt, fill: fill, words(s))

#let side = 2.75mm
#let cross = curve(
  stroke: 0.9pt + harm,
  curve.move((0.3mm, 0.3mm)), curve.line((side - 0.3mm, side - 0.3mm)),
  curve.move((0.3mm, side - 0.3mm)), curve.line((side - 0.3mm, 0.3mm)),
)
#let tick-box(round, ticked) = box(
  width: side, height: side, radius: if round { 50% } else { 0.2mm },
  stroke: 0.45pt + ink, fill: if ticked { harm-tint } else { white },
  if ticked { place(cross) },
)
#let five(round, count, ticked) = box(
  stack(dir: ltr, spacing: 0.35mm, ..range(count).map(n => tick-box(round, n < ticked))),
)
#let boxes(b, label-width: auto) = grid(
  columns: (label-width, 1fr), column-gutter: 1mm, align: left + top,
  pad(top: 0.45mm, {
    if b.label != "" { small(b.label); h(if label-width == auto { 1.5mm } else { 1fr }); "\u{200b}" }
    box(text(size: 7pt, b.figure))
  }),
  {
    set par(leading: 0.7mm)
    range(0, b.count, step: 5)
      .map(n => five(b.round, calc.min(5, b.count - n), calc.clamp(b.ticked - n, 0, 5)))
      .join(text(size: 11pt, top-edge: 1pt, " "))
    if b.scale != "" { " "; box(small(b.scale)) }
  },
)

// Arc 1 is at the top, and the rest follow clockwise.
#let hexagon(arcs, radius, numbered: false) = box(width: 2 * radius, height: 1.74 * radius, {
  let at(angle, r) = (radius + r * calc.sin(angle), 0.87 * radius - r * calc.cos(angle))
  for arc in range(1, 7) {
    let angle = (arc - 1) * 60deg
    let lit = arc in arcs
    place(top + left, polygon(
      fill: if not lit { white } else if numbered { tint } else { accent },
      stroke: if lit and not numbered { 0.3pt + white } else { hair },
      at(angle, 0mm), at(angle - 30deg, radius), at(angle + 30deg, radius),
    ))
    if numbered {
      let (x, y) = at(angle, 0.58 * radius)
      place(top + left, dx: x - 0.65mm, dy: y - 0.85mm, small(str(arc), fill: ink))
    }
  }
})

#let tiles(p) = block(breakable: false, grid(
  columns: (1fr,) * p.items.len(), column-gutter: if p.large { 1.5mm } else { 0mm },
  align: center + horizon, inset: (x: if p.large { 1.5mm } else { 0mm }, y: 1.3mm),
  stroke: if p.large { none } else { hair }, fill: if p.large { tint },
  ..p.items.map(item => if item.note != "" {
    grid(
      columns: (1fr, auto), align: (left + horizon, right + horizon),
      stack(spacing: 1.3mm, bold(item.label, fill: accent), small(item.note)),
      bold(item.value, size: 18pt),
    )
  } else {
    let size = if p.large and item.value.len() < 7 { 14pt } else { 9.5pt }
    stack(spacing: 1.2mm, small(item.label), bold(item.value, size: size))
  }),
))

#let ledger(p) = grid(
  columns: (1fr, auto), align: (left + horizon, right + horizon), inset: (x: 0.6mm, y: 0.66mm),
  stroke: (_, y) => if y > 0 { (top: hair) },
  ..p.items.map(item => (text(size: 7.5pt, item.label), bold(item.value))).flatten(),
)

#let glossary(p) = if p.items.len() > 0 {
  set text(size: 7.5pt)
  let entries = p.items.map(i => block(below: 1.9mm, {
    bold(i.label, size: 7.5pt, fill: accent); h(1.5mm, weak: true); " "; words(i.value)
  }))
  let each = calc.ceil(entries.len() / p.columns)
  grid(columns: (1fr,) * p.columns, column-gutter: 5mm, ..entries.chunks(each).map(c => c.join()))
}

#let plate(p) = block(breakable: false, width: 100%, inset: (x: 1.2mm, y: 1.5mm), {
  set align(left)
  set block(spacing: 1.1mm)
  block(below: 1.4mm, {
    bold(p.name)
    if p.flag != "" { " "; h(1fr); box(bold(p.flag, size: 6.5pt, fill: harm)) }
  })
  for gauge in p.gauges { boxes(gauge, label-width: 13mm) }
})

#let body(p) = {
  let cells = ()
  let framed(x, y, plates, rows: 1) = grid.cell(
    x: x, y: y, rowspan: rows, stroke: (if x == 2 { 1.1pt } else { 0.7pt }) + accent,
    fill: if plates.all(p => p.flag != "") { harm-tint } else if x == 2 { tint },
    align: if plates.len() < 4 and rows < 12 { horizon } else { top },
    breakable: plates.len() > 1 or rows > 3,
    stack(..plates.map(plate).intersperse(line(length: 100%, stroke: 0.7pt + accent))),
  )
  let joint(x, y, width, height) = grid.cell(
    x: x, y: y, align: center + horizon, rect(width: width, height: height, fill: accent),
  )
  let rows = 2 * calc.max(1, p.limbs.len()) - 1
  if p.head.len() > 0 { cells += (framed(2, 0, p.head), joint(2, 1, 9mm, 1.8mm)) }
  cells.push(grid.cell(x: 4, y: 0, align: right + top, grid(
    columns: 2, column-gutter: 1.5mm, align: horizon,
    small(p.arcs_label), hexagon((6, 1, 2), 6mm, numbered: true),
  )))
  if p.trunk.len() > 0 { cells.push(framed(2, 2, p.trunk, rows: rows)) }
  for (n, pair) in p.limbs.enumerate() {
    let y = 2 + 2 * n
    for (limb, x, joint-x) in pair.zip((0, 4), (1, 3)) {
      if limb != none { cells += (framed(x, y, (limb,)), joint(joint-x, y, 2mm, 4mm)) }
    }
    if n > 0 { cells.push(grid.cell(x: 0, y: y - 1, box(height: 1.4mm))) }
  }
  if p.tail.len() > 0 { cells += (joint(2, rows + 2, 5mm, 1.8mm), framed(2, rows + 3, p.tail)) }
  grid(columns: (1fr, 2mm, 1fr, 2mm, 1fr), ..cells)
}

#let cell(c, struck) = {
  if c.boxes != none { return boxes(c.boxes) }
  if c.arcs != none {
    return grid(
      columns: (auto, 11mm), column-gutter: 1mm, align: left + horizon,
      hexagon(c.arcs, 2.1mm), small(c.text, fill: ink),
    )
  }
  let shown = if c.strong { bold(c.text, size: 9.5pt) } else { words(c.text) }
  if struck { strike(stroke: 0.6pt + harm, shown) } else { shown }
  if c.note != "" { " "; small(c.note, fill: if struck { harm } else { muted }) }
}

#let listed(p) = table(
  columns: p.columns.map(c => if c.share > 0 { c.share * 1fr } else { auto }),
  align: p.columns.map(c => horizon + if c.share > 0 { left } else { center }),
  inset: (x: 1.3mm, y: 0.6mm), stroke: (_, _) => (bottom: hair),
  table.header(..p.columns.map(c => pad(bottom: 0.4mm, small(c.title)))),
  ..p.lines.map(l => l.cells.map(c => table.cell(
    breakable: false, fill: if l.struck { harm-tint },
    if c.arcs == none { pad(y: 0.45mm, cell(c, l.struck)) } else { cell(c, l.struck) },
  ))).flatten(),
)

#let caption-width = 24mm
#let track(p) = block(breakable: false, {
  let marks = p.stretches.map(s => s.marks).flatten()
  let caption(label) = grid.cell(align: left + horizon, stroke: none, small(label, fill: ink))
  grid(
    columns: (caption-width,) + (1fr,) * marks.len(), align: center + horizon,
    inset: (y: 0.8mm), stroke: hair,
    caption(p.labels.first()),
    ..marks.map(m => grid.cell(
      inset: (y: 1.4mm), stroke: 0.6pt + ink, fill: if m.lost { harm-tint },
      if m.lost { strike(stroke: 0.8pt + harm, extent: 1mm, m.text) } else { bold(m.text) },
    )),
    ..p.labels.slice(1).enumerate().map(((n, label)) => (
      caption(label),
      ..p.stretches.enumerate().map(((k, s)) => grid.cell(
        colspan: s.marks.len(), fill: if calc.even(k) { tint }, text(size: 7pt, s.modifiers.at(n)),
      )),
    )).flatten(),
  )
})

#let rolltable(p) = {
  set text(size: 7pt)
  let caption = { bold(p.title, size: 7pt); " "; small(p.dice) }
  let rolls = p.items.map(i => grid.cell(fill: tint, align: center + horizon, bold(i.label, size: 7pt, fill: accent)))
  if p.brief {
    block(breakable: false, grid(
      columns: (caption-width,) + (1fr,) * p.items.len(), align: center + horizon,
      inset: (y: 0.8mm), stroke: hair,
      grid.cell(rowspan: 2, align: left + horizon, stroke: none, inset: (right: 1mm), caption),
      ..rolls, ..p.items.map(i => words(i.value)),
    ))
  } else {
    block(sticky: true, above: 2.2mm, caption)
    grid(
      columns: (12mm, 1fr), inset: (x: 1.3mm, y: 1mm), stroke: hair,
      ..rolls.zip(p.items.map(i => words(i.value))).flatten(),
    )
  }
}

#let matrix(p) = {
  set text(size: 7pt)
  let head(s) = grid.cell(fill: tint, bold(s, size: 7pt, fill: accent))
  grid(
    columns: (caption-width,) + p.columns.map(_ => 1fr), align: center + horizon,
    inset: (y: 0.65mm), stroke: hair,
    grid.header(
      grid.cell(align: left + horizon, stroke: none, { bold(p.title, size: 7pt); " "; small(p.dice) }),
      ..p.columns.map(head),
    ),
    ..p.rows.map(row => (
      grid.cell(align: right + horizon, stroke: none, inset: (right: 1.5mm), words(row.first())),
      ..row.slice(1).map(words),
    )).flatten(),
  )
}

#let pieces = (
  boxes: boxes, tiles: tiles, ledger: ledger, glossary: glossary, body: body, table: listed,
  track: track, rolltable: rolltable, matrix: matrix,
  writing: p => block(text(size: 7.5pt, words(p.text))),
)

#let panel(p) = {
  block(sticky: true, above: 2.4mm, below: 1.1mm, width: 100%, inset: (bottom: 1mm), stroke: (bottom: 0.8pt + accent), {
    bold(p.title, size: 8.5pt, fill: accent)
    if p.remark != "" { " "; h(1fr); small(p.remark) }
  })
  for piece in p.pieces { pieces.at(piece.type)(piece) }
}

#let section(s) = if s.type == "panel" { panel(s) } else {
  block(above: 2.4mm, grid(
    columns: (1fr, 33mm), column-gutter: 4mm, panel(s.main), s.aside.map(panel).join(),
  ))
}

#let leaf(l, section: section) = {
  let size = if l.title.len() > 70 { 12pt } else if l.card { 15pt } else { 19pt }
  block(sticky: true, width: 100%, inset: (left: 3mm, y: 0.6mm), stroke: (left: 1.6mm + accent), outset: (left: -0.8mm), grid(
    columns: (1fr, auto, auto), column-gutter: (4mm, 0mm), row-gutter: 2mm,
    heading(bold(l.title, size: size)), text(size: 7pt, fill: accent, l.kind),
    grid.cell(rowspan: 2, if l.picture.len() > 0 {
      let content = bytes(l.picture)
      pad(left: 4mm, context {
        let tall = image(content, height: 26mm)
        if measure(tall).width < 60mm { tall } else { image(content, width: 60mm) }
      })
    }),
    grid.cell(colspan: 2, text(fill: muted, words(l.subtitle))),
  ))
  l.sections.map(section).join()
}

#let ruling = block(height: 1fr, width: 100%, spacing: 0mm, layout(room => {
  for n in range(calc.floor(room.height / 6.5mm)) {
    place(dy: (n + 1) * 6.5mm, line(length: 100%, stroke: hair))
  }
}))

// A sheet that would spill a few lines is shrunk to one page. A longer one breaks between sections.
#let smallest = 0.88
#let sheet(l) = context {
  let (width, height) = (page.width - 22mm, page.height - 22.5mm)
  let height-of(content) = measure(content, width: width).height
  let fits = height / height-of(leaf(l))
  if fits >= 1 { leaf(l) } else if fits >= smallest {
    scale(fits * 100%, reflow: true, block(width: width / fits, leaf(l)))
  } else {
    leaf(l, section: s => block(
      above: 2.4mm, breakable: height-of(section(s)) > height / 3, section(s),
    ))
  }
  if l.ruled { ruling }
}

// A card is cut out along its frame, so it stays on one page if it can.
#let card(l) = context {
  let framed = block.with(width: 100%, inset: 4mm, radius: 2mm, stroke: 0.6pt + muted, below: 5mm)
  let height = measure(framed(leaf(l)), width: page.width - 22mm).height
  framed(breakable: height > page.height - 30mm, leaf(l))
}

#show heading: set text(weight: "regular")
#show heading: it => it.body
#set page(
  paper: if doc.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: 11mm, top: 10mm, bottom: 12mm), footer-descent: 2mm,
  footer: context {
    // A page that carries on from another says whose it is.
    let earlier = query(heading).filter(it => it.location().page() <= here().page())
    let owner = if earlier.len() > 0 and earlier.last().location().page() < here().page() {
      doc.leaves.at(earlier.len() - 1).title.replace("\n", " ").clusters()
    } else { () }
    small("zoidsheet")
    if owner.len() > 0 { small(" / " + owner.chunks(50).first().join()) }
    h(1fr)
    small(counter(page).display("1 / 1", both: true))
  },
)

#for (n, l) in doc.leaves.enumerate() {
  if n > 0 and not (l.card and doc.leaves.at(n - 1).card) { pagebreak(weak: true) }
  if l.card { card(l) } else { sheet(l) }
}
