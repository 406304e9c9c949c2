// Draws the charts of a saved report, again whenever the colours or the width change.
function draw() {
  for (const plot of document.querySelectorAll(".plot")) {
    const { data, layout } = JSON.parse(plot.dataset.figure);
    Plotly.react(plot, data, chart.themed(plot, layout), { displayModeBar: false });
  }
}
draw();
addEventListener("resize", draw);
for (const query of ["(prefers-color-scheme: dark)", "print"]) matchMedia(query).addEventListener("change", draw);
