#let horizontalrule = line(length: 100%)

#let report(title, as-of, body) = {
  let soft = luma(90)
  set document(title: title, date: none)
  set page(paper: "a4", margin: (x: 2cm, y: 2.2cm), footer: context {
    set text(size: 8pt, fill: soft)
    [Evidence as of #as-of #h(1fr) #counter(page).display("1 / 1", both: true)]
  })
  set text(font: "Libertinus Serif", size: 11pt, lang: "en")
  set par(leading: 0.62em, spacing: 1em)
  set list(spacing: 0.8em)
  show link: set text(fill: rgb("14568c"))
  show raw: set text(size: 0.9em, fill: soft)

  show heading: set block(above: 1.6em, below: 0.8em)
  show heading.where(level: 1): set text(size: 15pt)
  show heading.where(level: 2): set text(size: 12.5pt)
  show heading.where(level: 3): set text(size: 10.5pt)

  set table(inset: (x: 3pt, y: 4.5pt), stroke: (_, y) => (bottom: 0.3pt + luma(190)))
  set table.hline(stroke: 0.7pt)
  show table: set text(size: 8.5pt)
  show table: set par(leading: 0.5em)
  show table: it => {
    show regex("\\w{17,}"): set text(hyphenate: true)
    it
  }
  show table.cell.where(y: 0): set text(weight: "bold")
  show figure: set block(above: 1.3em, below: 1.3em)
  show figure.where(kind: table): set block(breakable: true)
  show figure.caption: it => align(left, text(size: 9pt, fill: soft, it.body))
  show enum: set text(size: 9.5pt)

  block(below: 1.4em, par(leading: 10pt, text(size: 21pt, weight: "bold", title)))
  body
}
