// The picture, and the heat maps that line up with it.

// A PNG with a pixel for each colour, row by row.
function rasterUrl(colors, columns) {
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [columns, colors.length / columns];
  const context = canvas.getContext('2d');
  colors.forEach((color, i) => {
    context.fillStyle = color;
    context.fillRect(i % columns, Math.floor(i / columns), 1, 1);
  });
  return canvas.toDataURL();
}

function addImage(parent, href, width, height, smooth = false) {
  return add(parent, 'image', {'xlink:href': href, width, height, preserveAspectRatio: 'none'})
      .style('image-rendering', smooth ? null : 'pixelated');
}

// The frame's place in a chart. Its coordinates are pixels, and it cuts off what lies outside.
function addScreen(parent, {width, height}) {
  const zoom = Math.min(halfWidth / width, 400 / height);
  const size = {width: width * zoom, height: height * zoom};
  const screen = add(parent, 'svg', {...size, viewBox: `0 0 ${width} ${height}`});
  add(parent, 'rect', {...size, fill: 'none', stroke: faint});
  return {screen, zoom, bottom: size.height};
}

function addPicture(parent, run) {
  const pixel = run.failure && run.failure.pixel;
  const subtitle = pixel ? `The ring marks the first wrong sample, in pixel ${pixel.join(', ')}` :
                           'As the pipeline drew it';
  addFigure(parent, {name: 'picture', title: 'Picture', subtitle}, (group) => {
    const {screen, zoom, bottom} = addScreen(group, run);
    addImage(screen, run.frame.picture, run.width, run.height, zoom < 1);
    if (pixel) {
      const ring = {cx: pixel[0] + 0.5, cy: pixel[1] + 0.5, r: 12 / zoom, fill: 'none'};
      add(screen, 'circle', {...ring, stroke: '#fff', 'stroke-width': 6 / zoom});
      add(screen, 'circle', {...ring, stroke: red, 'stroke-width': 3 / zoom});
    }
    return bottom + 4;
  });
}

// value(cell, pixels in it) is null where nothing happened. A few outliers do not set the scale.
function addHeatMap(parent, run, {value, unit, format = short, top, ...heading}) {
  const {size, columns, cycles} = run.frame.maps;
  const corner = (i) => [i % columns * size, Math.floor(i / columns) * size];
  const values = cycles.map((_, i) => {
    const [x, y] = corner(i);
    return value(i, Math.min(size, run.width - x) * Math.min(size, run.height - y));
  });
  const sorted = values.filter((one) => one !== null).sort(d3.ascending);
  const high =
      top || d3.scale.linear().domain([0, d3.quantile(sorted, 0.995) || 1]).nice().domain()[1];
  addFigure(parent, heading, (group) => {
    const {screen, bottom} = addScreen(group, run);
    const colors = values.map((one) => one === null ? '#f4f6f8' : heatColor(one / high));
    const image = addImage(
        screen, rasterUrl(colors, columns), columns * size, values.length / columns * size);
    const bar = addGroup(group, 0, bottom + 8);
    const readout = addText(bar, '', halfWidth, 21, {'text-anchor': 'end'});
    image.on('mouseleave', () => readout.text('')).on('mousemove', () => {
      const [column, row] = d3.mouse(image.node()).map((at) => Math.max(0, Math.floor(at / size)));
      const one = values[row * columns + column] || 0;
      readout.text(`${format(one)} at ${column * size}, ${row * size}`);
    });
    return bottom + 8 + addColorBar(bar, {high, unit, format, open: d3.max(sorted) > high});
  });
}

function addScreenMaps(parent, run) {
  const {size, cycles, passed, lanes, helpers, kills} = run.frame.maps;
  const tile = `${size} × ${size} tile`;
  addHeatMap(parent, run, {
    name: 'cycles-map',
    title: 'Cycles per tile',
    subtitle: `Time that the edge stage spent on each ${tile}, busy or blocked`,
    unit: 'cycles',
    value: (i) => cycles[i] || null,
  });
  addHeatMap(parent, run, {
    name: 'overdraw-map',
    title: 'Overdraw',
    subtitle: 'How many times each sample passed the depth test',
    unit: 'passes a sample',
    value: (i, pixels) => passed[i] / (pixels * run.samples) || null,
  });
  addHeatMap(parent, run, {
    name: 'helpers-map',
    title: 'Helper lanes',
    subtitle: 'Lanes of shaded quads that write nothing; a quad has at most three',
    unit: 'of shaded lanes',
    format: percent,
    top: 0.75,
    value: (i) => lanes[i] > 0 ? helpers[i] / lanes[i] : null,
  });
  addHeatMap(parent, run, {
    name: 'hiz-map',
    title: 'Hi-Z kills',
    subtitle: 'stages.hiz.busy' in run.statistics ?
        `Walker tiles that Hi-Z rejected within each ${tile}` :
        'This machine has no Hi-Z',
    unit: 'tiles rejected',
    value: (i) => kills[i] || null,
  });
}

function addEngineLoad(parent, {timeline, cycles}) {
  const {engines} = timeline;
  const heading = {
    name: 'engine-load',
    title: 'Engine load',
    subtitle: 'Stamps that each engine tested, over time. Its peak is one a cycle',
  };
  addFigure(parent, heading, (group) => {
    const [left, width] = [68, halfWidth - 112];
    const rowHeight = Math.min(100, 256 / engines.length);
    const height = rowHeight * engines.length;
    const plot = addGroup(group, left, 16);
    const x = d3.scale.linear().domain([0, cycles]).range([0, width]);
    addText(plot, 'mean', width + 44, -9, {'text-anchor': 'end', fill: muted});
    engines.forEach((rates, engine) => {
      const row = add(plot, 'svg', {y: engine * rowHeight, width, height: rowHeight - 1});
      addImage(
          row, rasterUrl(rates.map(heatColor), rates.length), x(rates.length * timeline.width),
          rowHeight);
      const middle = (engine + 0.5) * rowHeight;
      addText(plot, `engine ${engine}`, -6, middle, {'text-anchor': 'end'});
      addText(
          plot, meanOver(rates, timeline.width, cycles).toFixed(2), width + 44, middle,
          {'text-anchor': 'end'});
    });
    addBottomAxis(plot, x, height, 'cycle', {ticks: wholeTicks(x)});
    return height + 65 +
        addColorBar(addGroup(group, 0, height + 65), {high: 1, unit: 'stamps a cycle'});
  });
}
