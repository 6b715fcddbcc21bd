// Axes, legends and colour bars.

function addAxis(group, scale, orient, {ticks, format = short, grid = 0}) {
  const axis = d3.svg.axis().scale(scale).orient(orient).tickFormat(format).tickPadding(6);
  group.call(axis.tickValues(ticks || scale.ticks(5)).tickSize(grid ? -grid : 4, 0));
  group.select('.domain').attr({fill: 'none', stroke: orient === 'bottom' ? muted : 'none'});
  group.selectAll('line').attr('stroke', grid ? faint : muted);
  group.selectAll('text').attr({fill: muted, 'font-size': 11});
}

// Under a plot that is `height` tall. It takes 44 more.
function addBottomAxis(plot, scale, height, label, options = {}) {
  addAxis(addGroup(plot, 0, height), scale, 'bottom', options);
  addText(plot, label, d3.mean(scale.range()), height + 33, {'text-anchor': 'middle', fill: muted});
}

// With lines across a plot that is `width` wide. It takes 60 on the left.
function addLeftAxis(plot, scale, width, label, options = {}) {
  addAxis(addGroup(plot, 0, 0), scale, 'left', {grid: width, ...options});
  const place = `translate(-52,${d3.mean(scale.range())}) rotate(-90)`;
  addText(plot, label, 0, 0, {transform: place, 'text-anchor': 'middle', fill: muted});
}

// Round values on a logarithmic scale, fewer to a decade the more decades it has.
function logTicks(scale) {
  const [low, high] = scale.domain();
  if (high < 5 * low) return d3.scale.linear().domain([low, high]).ticks(5);
  const digits = high < 200 * low ? '125' : '1';
  return scale.ticks().filter((tick) => digits.includes(tick.toExponential(0)[0]));
}

function wholeTicks(scale, most = 5) { return scale.ticks(most).filter(Number.isInteger); }

// Entries are {label, color}. Returns the height of its lines.
function addLegend(parent, entries, width, heading = '') {
  let x = heading ? textWidth(heading) + 12 : 0;
  let y = 8;
  if (heading) addText(parent, heading, 0, y, {fill: muted});
  for (const {label, color} of entries) {
    const text = fit(label, 260);
    const size = textWidth(text) + 32;
    if (x > 0 && x + size - 16 > width) [x, y] = [0, y + 18];
    add(parent, 'rect', {x, y: y - 6, width: 12, height: 12, fill: color});
    addText(parent, text, x + 16, y);
    x += size;
  }
  return y + 16;
}

// For heatColor from `low` to `high`; `open` if greater values have the last colour too.
function addColorBar(parent, {low = 0, high, unit, format = short, open = false}) {
  const width = 240;
  for (let x = 0; x < width; x += 4) {
    add(parent, 'rect', {
      x,
      width: 5,
      height: 10,
      fill: heatColor(x / (width - 4)),
      'shape-rendering': 'crispEdges'
    });
  }
  [[0, 'start'], [0.5, 'middle'], [1, 'end']].forEach(([share, anchor]) => {
    const label = (open && share === 1 ? '≥ ' : '') + format(low + share * (high - low));
    addText(
        parent, label, share * width, 21, {'text-anchor': anchor, 'font-size': 11, fill: muted});
  });
  addText(parent, unit, width + 10, 5, {fill: muted});
  return 32;
}
