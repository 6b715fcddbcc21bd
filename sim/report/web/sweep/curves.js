// Places a key's values: by size if they are numbers, on a log scale if they grow by factors.
function keyAxis(key, width) {
  const numbers = key.values.map((value) => value.trim() === '' ? NaN : Number(value));
  const [low, high] = d3.extent(numbers);
  const numeric = numbers.every(Number.isFinite) && low < high;
  const log = numeric && low > 0 && high >= 4 * low && d3.median(numbers) < 0.4 * (low + high);
  const places = numeric ? numbers : d3.range(numbers.length);
  const scale = (log ? d3.scale.log() : d3.scale.linear())
                    .domain(numeric ? [low, high] : [-0.4, places.length - 0.6])
                    .range([0, width]);
  const room = numeric ? 80 : Math.max(40, width / places.length - 6);
  const format = (place) => fit(key.values[places.indexOf(place)], room, 11);

  const ticks = [];
  let free = -Infinity;
  for (const place of [...places].sort(d3.ascending)) {
    const half = textWidth(format(place), 11) / 2 + 2;
    if (scale(place) - half < free) continue;
    ticks.push(place);
    free = scale(place) + half;
  }
  return {scale, places, ticks, format, label: key.name + (log ? ' (log scale)' : '')};
}

// A linear scale starts at zero. One that cannot be logarithmic stays linear.
function valueAxis(numbers, range, wantsLog) {
  const [low, high] = d3.extent(numbers);
  if (!wantsLog || !(low > 0)) {
    const scale = d3.scale.linear().domain([Math.min(0, low || 0), high || 1]).range(range).nice(5);
    return {scale, ticks: scale.ticks(5), suffix: ''};
  }
  const scale = d3.scale.log().domain([low / 1.15, high * 1.15]).range(range);
  return {scale, ticks: logTicks(scale), suffix: ' (log scale)'};
}

function rowColor(row, i, rows) {
  if (row.isMean && !rows.every((one) => one.isMean)) return ink;
  return rows.length <= seriesColors.length ? seriesColors[i] :
                                              heatColor(0.2 + 0.8 * i / (rows.length - 1));
}

function addCurvePanel(plot, {rows}, view, numbers, width, height) {
  const x = keyAxis(view.x, width);
  const y = valueAxis(numbers, [height, 0], view.log);
  addLeftAxis(plot, y.scale, width, metricLabel(view.metric) + y.suffix, y);
  addBottomAxis(plot, x.scale, height, x.label, x);
  rows.forEach((row, i) => {
    const color = rowColor(row, i, rows);
    const cells =
        row.cells.map((cell, k) => ({...cell, x: x.scale(x.places[k])})).sort((a, b) => a.x - b.x);
    const drawn = (cell) => cell.number !== undefined;
    const line = d3.svg.line().defined(drawn).x((cell) => cell.x).y((c) => y.scale(c.number));
    add(plot, 'path', {d: line(cells), fill: 'none', stroke: color, 'stroke-width': 2});
    for (const cell of cells.filter(drawn)) {
      addTip(
          add(plot, 'circle', {cx: cell.x, cy: y.scale(cell.number), r: 3.5, fill: color}),
          cellTip(cell, view.metric));
    }
  });
}

function addCurves(parent, space, view) {
  const panels = panelsOf(space, view, space.workloadsFor(view.metric));
  const across = panels.length === 4 ? 2 : Math.min(panels.length, 3);
  const figureWidth = across === 1 ? 760 : fullWidth;
  const heading = {
    name: 'curves',
    width: figureWidth,
    ...metricHeading(space, view, `against ${view.x.name}`)
  };
  addFigure(parent, heading, (group) => {
    const {rows} = panels[0];
    const entries = rows.map((row, i) => ({label: row.label, color: rowColor(row, i, rows)}));
    const top = view.series || rows.length > 1 ?
        addLegend(group, entries, figureWidth, view.series ? view.series.name : 'workload') :
        0;
    const [pitch, height] = [figureWidth / across, across === 3 ? 220 : 280];
    panels.forEach((panel, i) => {
      const plot = addGroup(
          group, i % across * pitch + 62, top + 26 + Math.floor(i / across) * (height + 80));
      addText(plot, fit(panel.title, pitch - 110), 0, -14, {'font-weight': 'bold'});
      // Speed-ups compare across workloads, so they share a scale.
      const numbers = numbersIn(view.metric === 'speedup' ? panels : [panel]);
      addCurvePanel(plot, panel, view, numbers, pitch - 86, height);
    });
    return top + Math.ceil(panels.length / across) * (height + 80) - 8;
  });
}
