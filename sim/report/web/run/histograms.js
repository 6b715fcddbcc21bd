// Bins are {low, high, count}, on a logarithmic axis.
function addHistogram(parent, {bins, axis, things, ...heading}) {
  const figureWidth = 373;
  addFigure(parent, {...heading, width: figureWidth}, (group) => {
    const [width, height] = [figureWidth - 76, 170];
    const plot = addGroup(group, 60, 8);
    const total = d3.sum(bins, (bin) => bin.count);
    if (total === 0) {
      addText(group, `There were no such ${things}.`, 0, 20, {fill: muted});
      return 40;
    }
    const first = Math.floor(Math.log2(bins[0].low));
    const last = Math.ceil(Math.log2(bins[bins.length - 1].high));
    const x = d3.scale.log().domain([2 ** first, 2 ** last]).range([0, width]);
    const y = d3.scale.linear().domain([0, d3.max(bins, (bin) => bin.count)]).range([height, 0]);
    addLeftAxis(plot, y.nice(4), width, things, {ticks: wholeTicks(y, 4)});
    for (const bin of bins) {
      const shape = {x: x(bin.low), y: y(bin.count), height: height - y(bin.count)};
      const size = Math.max(1, x(bin.high) - x(bin.low) - 1);
      addTip(
          add(plot, 'rect', {...shape, width: size, fill: blue}),
          `${exact(bin.low)} up to ${exact(bin.high)}: ${count(bin.count)} ` +
              `(${percent(bin.count / total)})`);
    }
    addBottomAxis(plot, x, height, axis, {ticks: logTicks(x)});
    return height + 52;
  });
}

function addHistograms(parent, run) {
  const percentiles =
      (of) => [['median', 'p50'], ['99%', 'p99'], ['longest', 'max']]
                  .map(([name, key]) => `${name} ${count(run.statistics[`latency.${of}.${key}`])}`)
                  .join(' · ');
  addHistogram(parent, {
    name: 'triangle-latency',
    title: 'Triangle latency',
    subtitle: percentiles('triangle'),
    bins: run.triangleLatency,
    axis: 'cycles from entry to the last quad\'s exit',
    things: 'triangles',
  });
  addHistogram(parent, {
    name: 'quad-latency',
    title: 'Quad latency',
    subtitle: percentiles('quad'),
    bins: run.quadLatency,
    axis: 'cycles from the quad emitter to the exit',
    things: 'quads',
  });
  addHistogram(parent, {
    name: 'triangle-size',
    title: 'Triangle size',
    subtitle: 'After clipping and culling. The end bars are open-ended',
    bins: run.frame.areas,
    axis: 'area in pixels',
    things: 'triangles',
  });
}
