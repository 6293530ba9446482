// Each stage is its phase, the lines of its box, and those of the box that leaves it.
#let flow(stages) = {
  set text(size: 9pt)
  set par(justify: false, leading: 0.55em)
  set align(left)
  let ink = luma(90)
  let stroke = 0.6pt + ink
  let box-of(lines, fill) = grid.cell(inset: 7pt, stroke: stroke, fill: fill, {
    strong(lines.first())
    for detail in lines.slice(1) { linebreak() + detail }
  })
  let across = block(width: 100%, inset: (top: 10pt), {
    place(line(length: 100%, stroke: stroke))
    place(right, dy: -2.5pt, polygon(fill: ink, (0pt, 0pt), (5pt, 2.5pt), (0pt, 5pt)))
  })
  let down = {
    place(center + top, line(angle: 90deg, length: 14pt, stroke: stroke))
    place(center + bottom, polygon(fill: ink, (0pt, 0pt), (5pt, 0pt), (2.5pt, 5pt)))
  }
  let cells = ()
  for (at, (phase, stays, leaves)) in stages.enumerate() {
    let is-new = at == 0 or stages.at(at - 1).first() != phase
    cells.push(if is-new { pad(top: 7pt, text(size: 7.5pt, fill: ink, upper(phase))) })
    if leaves == () {
      cells.push(box-of(stays, rgb("e6eff7")))
    } else {
      cells += (box-of(stays, none), across, box-of(leaves, rgb("f4f2ec")))
      cells += (none, block(width: 100%, height: 15pt, down), none, none)
    }
  }
  block(breakable: false, grid(columns: (2.4cm, 1fr, 0.9cm, 1fr), ..cells))
}
