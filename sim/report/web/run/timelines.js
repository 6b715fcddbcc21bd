// Throughput and occupancy over the cycles of one frame, and the cycles of each frame.

// `values` are means over intervals, of which the last may be narrower.
function meanOver(values, interval, cycles) {
  return ratio(
      d3.sum(values, (value, i) => value * Math.min(interval, cycles - i * interval)), cycles);
}

// A strip is {label, values, top}, with a scale of its own from 0 to `top`, or {label, absence}.
function addStrips(parent, heading, strips, {timeline, cycles}, color) {
  addFigure(parent, heading, (group) => {
    const [left, width, height] = [104, halfWidth - 104 - 36, 368];
    const pitch = height / strips.length;
    const x = d3.scale.linear().domain([0, cycles]).range([0, width]).clamp(true);
    const plot = addGroup(group, left, 0);
    strips.forEach(({label, values, top, absence}, i) => {
      const [ceiling, floor] = [i * pitch + 10, (i + 1) * pitch];
      const middle = (ceiling + floor) / 2;
      addText(plot, label, -8, absence ? middle : middle - 6, {'text-anchor': 'end'});
      if (absence) {
        addText(plot, absence, 8, middle, {fill: muted});
        return;
      }
      const y = d3.scale.linear().domain([0, top]).range([floor, ceiling]);
      const area = d3.svg.area().interpolate('step-after').x((_, k) => x(k * timeline.width));
      add(plot, 'rect', {y: ceiling, width, height: floor - ceiling, fill: '#f4f6f8'});
      add(plot, 'path', {d: area.y0(floor).y1(y)([...values, 0]), fill: color});
      addText(
          plot, `mean ${short(meanOver(values, timeline.width, cycles))}`, -8, middle + 8,
          {'text-anchor': 'end', 'font-size': 11, fill: muted});
      addText(plot, short(top), width + 4, ceiling + 4, {'font-size': 11, fill: muted});
      addText(plot, '0', width + 4, floor - 4, {'font-size': 11, fill: muted});
    });
    addBottomAxis(plot, x, height, 'cycle', {ticks: wholeTicks(x)});
    return height + 44;
  });
}

function addThroughput(parent, frame) {
  const {into, width} = frame.timeline;
  const strips = [
    ['triangles in', into.clip],
    ['tiles to edge', into.edge],
    ['stamps tested', into.quad],
    ['quads shaded', into.exit],
  ].map(([label, values]) => {
    const top = d3.scale.linear().domain([0, d3.max(values) || 1]).nice(4).domain()[1];
    return {label, values, top};
  });
  const subtitle = `Items a cycle in the whole machine, as means over ${plural(width, 'cycle')}`;
  addStrips(parent, {name: 'throughput', title: 'Throughput', subtitle}, strips, frame, blue);
}

function addOccupancy(parent, frame) {
  const {queues, engines} = frame.timeline;
  const strips = queues.map(({stage, known, held, copies, capacity}) => {
    const label = stage === 'shader' ? 'shader (quads)' : stage;
    if (!known) return {label, absence: 'Not shown: RTL does not tell when it made an item'};
    return {label, values: held.map((sum) => sum / copies), top: capacity};
  });
  const subtitle = 'Entries held after each stage, out of its capacity' +
      (engines.length > 1 ? '; means over the engines' : '');
  addStrips(
      parent, {name: 'occupancy', title: 'Queue occupancy', subtitle}, strips, frame, '#1b9167');
}

function addFrameBars(parent, frames, frameCount) {
  const heading = {
    name: 'frames',
    title: 'Cycles of each frame',
    subtitle: 'Coloured by the bottleneck' +
        (frames.length < frameCount ? '. A bar is the slowest of several frames in a row' : ''),
    width: fullWidth,
  };
  addFigure(parent, heading, (group) => {
    const [width, height] = [fullWidth - 70, 160];
    const plot = addGroup(group, 60, 8);
    const x = d3.scale.linear().domain([-0.5, frameCount - 0.5]).range([0, width]);
    const y =
        d3.scale.linear().domain([0, d3.max(frames, (f) => f.cycles) || 1]).range([height, 0]);
    addLeftAxis(plot, y.nice(5), width, 'cycles');
    const size = Math.min(60, 0.8 * width / frames.length);
    for (const {index, cycles, bottleneck} of frames) {
      const shape = {x: x(index) - size / 2, y: y(cycles), width: size, height: height - y(cycles)};
      const paint = {fill: bottleneckColors[bottleneck], stroke: muted, 'stroke-width': 0.5};
      addTip(
          add(plot, 'rect', {...shape, ...paint}),
          `frame ${index}: ${count(cycles)} cycles, ${bottleneck}`);
    }
    addBottomAxis(plot, x, height, 'frame', {ticks: wholeTicks(x, 10), format: count});
    const names = [...new Set(frames.map((frame) => frame.bottleneck))];
    const entries = names.map((label) => ({label, color: bottleneckColors[label]}));
    return height + 52 + addLegend(addGroup(group, 60, height + 52), entries, width);
  });
}
