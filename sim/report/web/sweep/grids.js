// Tables of coloured cells: one of the statistic, and one of the bottleneck.

const gridRow = 26;
const gridHead = 58;

function gridShape(view, {rows}) {
  const names = [view.series ? view.series.name : '', ...rows.map((row) => row.label)];
  const left = Math.min(180, d3.max(names, (name) => textWidth(name))) + 10;
  const wanted = Math.max(62, Math.min(110, d3.max(view.x.values, (v) => textWidth(v)) + 10));
  const cell = Math.min(wanted, (fullWidth - left) / view.x.values.length);
  return {left, cell, width: left + cell * view.x.values.length};
}

// paint(cell) gives {fill, text, dark} for a cell with a result.
function addGridPanel(group, panel, view, {left, cell, width}, paint) {
  const middle = {'text-anchor': 'middle'};
  addText(group, fit(panel.title, width - 20), 0, 10, {'font-weight': 'bold'});
  addText(group, view.x.name, (left + width) / 2, 28, {...middle, fill: muted});
  if (view.series) {
    addText(
        group, fit(view.series.name, left - 8), left - 8, 46, {'text-anchor': 'end', fill: muted});
  }
  const every = Math.ceil(30 / cell);
  view.x.values.forEach((value, k) => {
    if (k % every === 0)
      addText(group, fit(value, every * cell), left + (k + 0.5) * cell, 46, middle);
  });
  panel.rows.forEach((row, i) => {
    const y = gridHead + i * gridRow;
    addText(group, fit(row.label, left - 8), left - 8, y + gridRow / 2, {'text-anchor': 'end'});
    row.cells.forEach((one, k) => {
      const failed = one.point && one.point.failure;
      const {fill, text, dark} =
          paint(one) || {fill: '#f4f6f8', text: failed ? 'no result' : '–', dark: false};
      const box = addGroup(group, left + k * cell, y);
      add(box, 'rect', {width: cell, height: gridRow, fill, stroke: '#fff'});
      if (textWidth(text, 11) < cell) {
        addText(
            box, text, cell / 2, gridRow / 2,
            {...middle,
             'font-size': 11,
             fill: failed ? red :
                 dark     ? '#fff' :
                            ink});
      }
      addTip(box, cellTip(one, view.metric));
    });
  });
}

// painter(panel) gives a panel's paint, and addKey(group, width) draws what the colours mean.
function addGrids(parent, heading, panels, view, painter, addKey) {
  const shape = gridShape(view, panels[0]);
  const pitch = shape.width + 28;
  const across = Math.max(1, Math.min(panels.length, Math.floor((fullWidth + 28) / pitch)));
  const width = Math.max(halfWidth, across * pitch - 28);
  const height = gridHead + panels[0].rows.length * gridRow + 14;
  const top = panels[0].title ? 0 : -18;
  addFigure(parent, {...heading, width}, (group) => {
    panels.forEach((panel, i) => {
      const place = addGroup(group, i % across * pitch, top + Math.floor(i / across) * height);
      addGridPanel(place, panel, view, shape, painter(panel));
    });
    const bottom = top + Math.ceil(panels.length / across) * height;
    return bottom + addKey(addGroup(group, 0, bottom), width);
  });
}

function addValueGrid(parent, space, view) {
  const panels = panelsOf(space, view, space.workloadsFor(view.metric));
  const shared = view.metric === 'speedup' || panels.length === 1;
  const extent = (some) => d3.extent(numbersIn(some)).map((end) => end || 0);
  const painter = (panel) => {
    const [low, high] = extent(shared ? panels : [panel]);
    return ({number}) => {
      if (number === undefined) return null;
      const share = ratio(number - low, high - low);
      return {fill: heatColor(share), text: short(number), dark: share > 0.5};
    };
  };
  const [low, high] = extent(panels);
  const bar = shared ?
      {low, high, unit: metricLabel(view.metric)} :
      {high: 1, unit: 'within each grid', format: (share) => ['least', '', 'greatest'][2 * share]};
  const heading = {name: 'grid', ...metricHeading(space, view, 'at each point')};
  addGrids(parent, heading, panels, view, painter, (group) => addColorBar(group, bar));
}

function addBottleneckGrid(parent, space, view) {
  const panels = panelsOf(space, view, space.workloads);
  const seen = new Set();
  const paint = ({point}) => {
    if (!point || point.failure) return null;
    seen.add(point.bottleneck);
    return {fill: bottleneckColors[point.bottleneck] || faint, text: point.bottleneck};
  };
  const heading = {
    name: 'bottlenecks',
    title: 'The bottleneck at each point',
    subtitle: view.caption || 'The stage that limits the rate, or memory',
  };
  addGrids(parent, heading, panels, view, () => paint, (group, width) => {
    const entries = Object.entries(bottleneckColors).map(([label, color]) => ({label, color}));
    return addLegend(group, entries.filter((entry) => seen.has(entry.label)), width);
  });
}
