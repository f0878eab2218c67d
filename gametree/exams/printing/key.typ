
// The layout of the key, and of one variant's solutions. This follows paper.typ.
#let answer-of(q) = {
  if q.answer == "" { emph[marked by hand] } else { q.answer.split("; ").map(it => box(listing(it))).join("; ") }
  if q.also != "" [ *†~Also right:* #listing(q.also)]
}

#let key(exam, data) = {
  show: booklet.with(exam, "Key", 9.5pt)
  title-line(exam, "Key")
  par[*Not for students.* Anyone with the gametree package and the seed can compute this key.]
  if exam.credit != "" { par(exam.credit) }
  list(..data.notes)
  block(above: 1.2em, below: 1.2em, table(
    columns: (auto, auto, auto, 1fr),
    stroke: (x, y) => (bottom: if y == 0 { 0.7pt } else { 0.3pt + luma(170) }),
    inset: (x: 5pt, y: 3.5pt),
    table.header([*Question*], [*Kind*], [*Marks*], [*Answer*]),
    ..for (index, q) in data.questions.enumerate() {
      let answer = if q.same == none { text(fill: grey)[by variant, below] } else { answer-of(q.same) }
      ([#(index + 1)], q.kind, exam.marks.at(index), answer)
    },
  ))
  set text(8.5pt)
  let long = data.variants.first().any(q => q.answer.len() + q.also.len() > 45)
  let entry((index, answers)) = block(width: 100%, breakable: false, stroke: (top: 0.5pt), inset: (top: 0.5em), {
    strong[Variant #(index + 1)]
    grid(columns: (1.6em, 1fr), row-gutter: 0.5em, ..for q in answers { (strong[#q.number.], answer-of(q)) })
  })
  if data.variants.first() != () {
    grid(columns: (1fr,) * if long { 2 } else { 3 }, gutter: 1em, ..data.variants.enumerate().map(entry))
  }
}

#let solutions(exam, variant) = {
  let name = "Solutions: Variant " + str(variant.number)
  show: booklet.with(exam, name, 9.5pt)
  show regex("N\\d+ = m(in|ax)\\([^)]*\\) = \\S+"): box
  let working(lines) = text(8.5pt, lines.map(par.with(spacing: 0.9em)).join())
  let beside(columns, ..parts) = pad(left: 1.7em, grid(columns: columns, column-gutter: 1em, ..parts))
  let in-columns(lines) = {
    let halves = lines.chunks(calc.max(4, calc.ceil(lines.len() / 2)))
    beside(halves.map(_ => 1fr), ..halves.map(working))
  }
  let solution(index, q, drawn) = block(width: 100%, stroke: if index > 0 { (top: 0.5pt) }, inset: (top: 0.7em), {
    block(sticky: true, grid(columns: (1.7em, 1fr, 5em), strong[#(index + 1).], q.task, align(right)[\[#marks(exam.marks.at(index))\]]))
    pad(left: 1.7em, {
      if q.conventions != "" { block(text(8.5pt, fill: grey, q.conventions)) }
      options(q.options)
      if q.table == () { box(fill: luma(235), inset: 4pt, [*Answer:* #answer-of(q)]) }
      node-tables(q.table, auto, q.figure).join()
      if q.code != "" { raw(q.code, block: true) }
    })
    if q.figure != none and q.figure.width < 290 {
      beside((1fr, q.figure.width * 1pt), working(q.lines), tree(q.figure))
    } else {
      if q.figure != none { tree(q.figure) }
      in-columns(q.lines)
    }
  })
  in-pages(title-line(exam, name), variant.questions.enumerate().map(((index, q)) => (
    figure: q.figure,
    body: solution.with(index, q),
    pieces: (solution.with(index, q + (lines: ())), _ => in-columns(q.lines)),
  )))
}
