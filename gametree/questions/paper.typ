// One variant of a paper, or the key. Everything comes from `data`, as plain strings.
#let data = json(bytes(sys.inputs.data))
#let is-key = "key" in data
#let grey = luma(50)

#set document(title: data.title, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Serif"), size: if is-key { 9.5pt } else { 11pt }, lang: "en", region: "gb")
#set par(leading: 0.55em, spacing: 0.7em)
#set page(
  paper: data.page,
  flipped: data.landscape,
  margin: (x: 1.8cm, top: 1.6cm, bottom: 1.9cm),
  footer: context {
    set text(9pt, fill: grey)
    let (at, last) = (counter(page).get().first(), counter(page).final().first())
    if is-key {
      let begun = query(heading).filter(it => it.location().page() <= at)
      [Key]
      if begun != () [: #begun.last().body]
    } else [Variant #data.variant]
    h(1fr)
    [Page #at of #last]
    if not is-key and at < last [ · *Turn over*]
  },
)

#let marks(n) = [#n mark#if n != "1" [s]]
#let blank(width) = box(width: width, height: 0.8em, stroke: (bottom: 0.5pt))
// A long list of leaves may break after any comma.
#let listing(words) = if words.len() < 36 { words } else { words.split(",").join(",\u{200b}") }
#let rule = line(length: 100%, stroke: 0.7pt)

#let full = if data.landscape { 12.5cm } else { 19cm }

// At `scale` points for each pixel of the drawing, or as near to that as fits.
#let tree(figure, scale) = layout(room => {
  let width = calc.min(room.width, figure.width * scale, full * figure.width / figure.height)
  block(width: 100%, align(center, image(bytes(figure.svg), format: "svg", width: width, alt: figure.alt)))
})

// On one page, unless it is too long for any.
#let whole(body, above: 1em) = block(above: above, layout(room => {
  block(width: 100%, breakable: measure(body, width: room.width).height > room.height, body)
}))

#let options(all) = if all != () {
  let longest = calc.max(..all.map(it => it.at(1).len()))
  let across = if longest > 44 { 1 } else if all.len() == 4 and longest < 17 { 4 } else if all.len() == 4 or longest > 24 { 2 } else { 3 }
  grid(
    columns: (1fr,) * across,
    row-gutter: 0.7em,
    ..all.map(((label, words)) => [(#label)#h(0.5em)#listing(words)]),
  )
}

// A column for each node, in rows of equal length.
#let node-table(columns, height) = if columns != () {
  let (headings, ..nodes) = columns
  let across = calc.ceil(nodes.len() / calc.ceil(nodes.len() / 10))
  for some in nodes.chunks(across) {
    block(breakable: false, table(
      columns: (3.4em,) + (1fr,) * across,
      rows: (auto, height),
      align: center + horizon,
      stroke: (x, y) => if x <= some.len() { 0.5pt },
      inset: 3.5pt,
      ..for (row, name) in headings.enumerate() {
        let cells = some.map(node => if row == 0 { strong(node.at(0)) } else { node.at(row) })
        (name, ..cells, ..([],) * (across - some.len()))
      },
    ))
  }
}

#let exam() = {
  grid(
    columns: (1fr, auto),
    column-gutter: 1.5em,
    align: (left + bottom, right + bottom),
    text(17pt, weight: "bold", data.title),
    [*Variant #data.variant* #h(0.8em) #marks(data.total)],
  )
  rule
  v(0.8em)
  [Name #blank(1fr) #h(1.5em) Student number #blank(4cm)]
  v(0.4em)
  let own = range(data.questions.len()).filter(i => data.questions.at(i).own)
  let shared = int(data.figure != none)
  let numbered = own.len() + shared > 1
  let figure-of(index) = if index in own { shared + own.position(i => i == index) + 1 } else { 1 }
  let caption(n) = if numbered { align(center, text(10pt)[*Figure #n*]) }
  [
    Answer every question. #data.legend
    #if data.lists [Write nodes by name, with commas between them, or write _none_.]
    #if numbered and shared == 1 [A question is about Figure 1 unless it says otherwise.]
  ]
  if data.figure != none {
    block(above: 1.2em, tree(data.figure, 0.62pt))
    caption(1)
  }
  for (index, q) in data.questions.enumerate() {
    whole(above: 1.4em, grid(
      columns: (1.7em, 1fr, 4.9em),
      strong[#(index + 1).],
      {
        if numbered and (q.own or index - 1 in own) [Use Figure #figure-of(index). ]
        q.task
        if q.conventions != "" { block(above: 0.6em, text(9.5pt, fill: grey, q.conventions)) }
        options(q.options)
      },
      align(right, text(10pt)[\[#marks(data.marks.at(index))\]]),
      ..if q.figure != none { (grid.cell(colspan: 3, inset: (top: 0.6em), {
        tree(q.figure, 0.54pt)
        caption(figure-of(index))
      }),) },
      [],
      grid.cell(colspan: 2, inset: (top: 1.1em), if q.table != () { node-table(q.table, 2em) } else [
        #text(10pt)[Answer] #blank(if q.long { 10cm } else { 4cm })
      ]),
    ))
  }
}

#let key() = {
  show regex("N\\d+ = m(in|ax)\\([^)]*\\) = \\S+"): box
  text(17pt, weight: "bold", data.title)
  h(1fr)
  text(11pt)[*Key* #h(0.8em) #marks(data.total)]
  rule
  [*Not for students.* Anyone with the gametree package and the seed can compute this key.]
  list(..data.notes)
  for some in range(data.titles.len()).chunks(calc.ceil(data.titles.len() / calc.ceil(data.titles.len() / 6))) {
    set text(8.5pt)
    block(above: 1.5em, breakable: data.key.len() > 12, table(
      columns: (auto,) * (some.len() + 1),
      stroke: (x, y) => (bottom: if y == 0 { 0.7pt } else { 0.3pt + luma(170) }),
      inset: (x: 5pt, y: 4.5pt),
      table.header([*Variant*], ..some.map(i => [*#(i + 1).~#data.titles.at(i)* \ #marks(data.marks.at(i))])),
      ..for (n, variant) in data.key.enumerate() {
        let short(q) = if q.table == () { listing(q.answer) } else { emph[see the table] }
        (link(label("variant-" + str(n)), strong(str(n + 1))), ..some.map(i => short(variant.at(i))))
      },
    ))
  }
  for (n, variant) in data.key.enumerate() {
    pagebreak()
    [#heading[Variant #(n + 1)] #label("variant-" + str(n))]
    for (index, q) in variant.enumerate() {
      whole(block(width: 100%, stroke: (top: 0.5pt), inset: (top: 0.7em), {
        block(sticky: true, grid(columns: (1.7em, 1fr, 5em), strong[#(index + 1).], q.task, align(right)[\[#marks(data.marks.at(index))\]]))
        pad(left: 1.7em, {
          options(q.options)
          if q.table == () { box(fill: luma(235), inset: 4pt, strong[Answer: #listing(q.answer)]) }
          node-table(q.table, auto)
        })
        let working = text(8.5pt, q.lines.map(par.with(spacing: 0.9em)).join())
        if q.figure.width < 900 {
          grid(columns: (1fr, 1.65fr), column-gutter: 1em, pad(left: 1.7em, top: 0.3em, working), tree(q.figure, 0.45pt))
        } else {
          tree(q.figure, 0.46pt)
          pad(left: 1.7em, working)
        }
      }))
    }
  }
}

#if is-key { key() } else { exam() }
