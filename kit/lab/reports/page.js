// Draws the charts of a saved report, again whenever the colours or the width change.
function draw() {
  for (const plot of document.querySelectorAll(".plot")) {
    const { data, layout } = JSON.parse(plot.dataset.figure);
    const { color, borderTopColor: line, outlineColor: paper, fontFamily } = getComputedStyle(plot);
    const axis = (own) => ({ automargin: true, fixedrange: true, gridcolor: line, linecolor: line, zeroline: false, ...own });
    Plotly.react(plot, data, {
      ...layout, width: plot.clientWidth, barcornerradius: 3,
      font: { family: fontFamily, size: 12, color },
      title: { ...layout.title, font: { size: 12 }, x: 1, xanchor: "right" },
      paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 8, r: 8, t: layout.title.text ? 28 : 8, b: 8 },
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
      hoverlabel: { bgcolor: paper, bordercolor: line, font: { color } },
      xaxis: axis({ showgrid: false, ...layout.xaxis }), yaxis: axis(layout.yaxis),
    }, { displayModeBar: false });
  }
}
draw();
addEventListener("resize", draw);
for (const query of ["(prefers-color-scheme: dark)", "print"]) matchMedia(query).addEventListener("change", draw);
