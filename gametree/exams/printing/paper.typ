// The layout of a paper.
#let grey = luma(50)
#let margin = (x: 1.8cm, top: 1.6cm, bottom: 1.9cm)

// Pages of their own, numbered from 1, with `name` at the foot.
#let booklet(exam, name, size, body, turn-over: false) = {
  set document(title: exam.title, date: none)
  set text(font: ("Libertinus Serif", "DejaVu Serif"), size: size, lang: "en", region: "gb")
  set par(leading: 0.55em, spacing: 0.7em)
  set page(
    paper: exam.page,
    margin: margin,
    header: [#metadata(none)#label(name)], // by which its pages are counted
    footer: context {
      set text(9pt, fill: grey)
      let pages = query(label(name))
      let (at, last) = (here().page() - pages.first().location().page() + 1, pages.len())
      [#name · Exam #exam.fingerprint #h(1fr) Page #at of #last]
      if turn-over and at < last [ · *Turn over*]
    },
  )
  body
}

#let marks(n) = [#n mark#if n != "1" [s]]
#let blank(width) = box(width: width, height: 0.8em, stroke: (bottom: 0.5pt))
// A list of leaves may break after any comma.
#let listing(words) = words.replace(regex(",(\\p{L})"), it => ",\u{2009}" + it.captures.first())
#let rule = line(length: 100%, stroke: 0.7pt)

#let tree(figure) = block(width: 100%, align(center, {
  image(bytes(figure.svg), format: "svg", width: figure.width * 1pt, alt: figure.alt)
}))

// Shares questions out among pages. Each has a `figure`, or none, and a `body(drawn)`,
// which is told whether to draw that. So a figure is on every page that uses it, once,
// and only a page with a wide figure is turned. A body too long for a page gives way to `pieces`.
#let in-pages(head, questions) = context {
  let gap = 1.4em.to-absolute()
  let height(body, turned) = {
    let across = if turned { page.height } else { page.width }
    measure(block(body), width: across - 2 * margin.x).height + gap
  }
  let room(turned) = if turned { page.width } else { page.height } - margin.top - margin.bottom + gap - 1pt
  let is-wide(q) = q.figure != none and q.figure.turned
  let turned = is-wide(questions.first())
  let (pages, figures, used) = (((turned, head),), (), height(head, turned))
  for (index, q) in questions.enumerate() {
    let wide = is-wide(q)
    let fits = height((q.body)(true), wide) + if index == 0 { used } else { 0pt } <= room(wide)
    for piece in if fits { (q.body,) } else { q.pieces } {
      let body = piece(q.figure != none and q.figure not in figures)
      if (wide and not turned) or used + height(body, turned) > room(turned) {
        (turned, figures, used, body) = (wide, (), 0pt, piece(true))
        pages.push((turned, none))
      }
      pages.last().last() += block(above: gap, width: 100%, body)
      figures.push(q.figure)
      used += height(body, turned)
    }
  }
  for (turned, body) in pages {
    set page(flipped: turned)
    pagebreak(weak: true)
    body
  }
}

#let options(all) = if all != () {
  let longest = calc.max(..all.map(it => it.at(1).len()))
  let across = if longest > 44 { 1 } else if all.len() == 4 and longest < 17 { 4 } else if all.len() == 4 or longest > 24 { 2 } else { 3 }
  grid(
    columns: (1fr,) * across,
    row-gutter: 0.7em,
    ..all.map(((label, words)) => [(#label)#h(0.5em)#listing(words)]),
  )
}

// Tables with a column for each node, all of equal length. More fit beside a wide figure.
#let node-tables(columns, height, figure) = if columns == () { () } else {
  let (headings, ..nodes) = columns
  let most = if figure != none and figure.turned { 16 } else { 10 }
  let across = calc.ceil(nodes.len() / calc.ceil(nodes.len() / most))
  nodes.chunks(across).map(some => {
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
  })
}

#let title-line(exam, name) = {
  grid(
    columns: (1fr, auto),
    column-gutter: 1.5em,
    align: (left + bottom, right + bottom),
    text(17pt, weight: "bold", exam.title),
    text(11pt)[#box(heading(text(11pt, name))) #h(0.8em) #marks(exam.total)],
  )
  rule
}

// In pieces, between which a page may end.
#let answer-space(q, figure) = if q.table != () {
  node-tables(q.table, 2em, figure)
} else if q.lines > 1 {
  let ruled = block(above: 0pt, below: 0pt, width: 100%, height: 1.9em, stroke: (bottom: 0.4pt + luma(120)))
  ((ruled,) * q.lines).chunks(6).map(array.join)
} else {
  ([#text(10pt)[Answer] #blank(if q.long { 10cm } else { 4cm })],)
}

#let paper(exam, variant) = {
  let name = "Variant " + str(variant.number)
  show: booklet.with(exam, name, 11pt, turn-over: true)
  let numbered = variant.figures.len() > 1
  let figure(n) = {
    tree(variant.figures.at(n - 1))
    if numbered { align(center, text(10pt)[*Figure #n*]) }
  }
  let head = {
    title-line(exam, name)
    v(0.8em)
    [Name #blank(1fr) #h(1.5em) Student number #blank(4cm)]
    v(0.4em)
    par(if exam.instructions == "" [Answer every question.] else { exam.instructions })
    if variant.advice != "" { par(variant.advice) }
    if exam.credit != "" { par(text(9.5pt, fill: grey, exam.credit)) }
  }
  let question(index, q, space, drawn) = {
    let drawn = drawn and q.figure != none
    // A figure that several share goes above them, and any other inside its question.
    let shared = variant.questions.filter(it => it.figure == q.figure).len() > 1
    if drawn and shared { block(below: 1.2em, figure(q.figure)) }
    grid(
      columns: (1.7em, 1fr, 4.9em),
      strong[#(index + 1).],
      {
        if numbered and q.figure != none [Use Figure #q.figure. ]
        q.task
        if q.conventions != "" { block(above: 0.6em, text(9.5pt, fill: grey, q.conventions)) }
        if q.code != "" { raw(q.code, block: true) }
        options(q.options)
      },
      align(right, text(10pt)[\[#marks(exam.marks.at(index))\]]),
      ..if drawn and not shared { (grid.cell(colspan: 3, inset: (top: 0.6em), figure(q.figure)),) },
      [],
      grid.cell(colspan: 2, inset: (top: if q.lines > 1 { 0.3em } else { 1.1em }), space),
    )
  }
  let continued(index, q, space, drawn) = {
    if drawn and q.figure != none { block(below: 1.2em, figure(q.figure)) }
    if drawn [*#(index + 1).* continued]
    pad(left: 1.7em, space)
  }
  in-pages(head, variant.questions.enumerate().map(((index, q)) => {
    let figure = if q.figure != none { variant.figures.at(q.figure - 1) }
    let (first, ..rest) = answer-space(q, figure)
    let pieces = (question.with(index, q, first), ..rest.map(space => continued.with(index, q, space)))
    (figure: figure, body: question.with(index, q, first + rest.join()), pieces: pieces)
  }))
}
