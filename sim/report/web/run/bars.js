// Where the cycles went, and where the work was lost.

// Parts are {value, color, label, dark}. Together they fill the width.
function addStackedBar(parent, parts, width, height) {
  const total = d3.sum(parts, (part) => part.value);
  let x = 0;
  for (const {value, color, label, dark} of parts.filter((part) => part.value > 0)) {
    const size = width * value / total;
    const share = percent(value / total);
    addTip(
        add(parent, 'rect', {x, width: size, height, fill: color}),
        `${label}: ${count(value)} (${share})`);
    if (textWidth(share, 11) + 6 < size) {
      addText(
          parent, share, x + size / 2, height / 2,
          {'text-anchor': 'middle', 'font-size': 11, fill: dark ? '#fff' : ink});
    }
    x += size;
  }
}

const cycleKinds = [
  {path: 'used', label: 'busy', color: blue, dark: true},
  {path: 'spare', label: 'busy, but lanes unused', color: '#a9cbea'},
  {path: 'blocked_by.memory', label: 'waits for memory', color: red, dark: true},
  {path: 'blocked_by.order', label: 'waits for depth writes', color: '#6a55c2', dark: true},
  {path: 'blocked_by.limit', label: 'waits for shader room', color: '#1b9167', dark: true},
  {path: 'blocked_by.queue', label: 'blocked by the next stage', color: '#f6c47c'},
  {path: 'starved', label: 'starved', color: faint},
];

function addStallBars(parent, stats, engines) {
  const stages = stagesOf(stats);
  const value = (stage, {path}) => {
    const of = (name) => stats[`stages.${stage}.${name}`];
    const used = Math.round(of('utilization') * stats.cycles);
    return path === 'used' ? used : path === 'spare' ? of('busy') - used : of(path);
  };
  const heading = {
    name: 'stalls',
    title: 'What each stage did',
    subtitle: `Shares of ${count(stats.cycles)} cycles` +
        (engines > 1 ? ', each stage in the engine where it worked most' : ''),
  };
  addFigure(parent, heading, (group) => {
    const pitch = Math.floor(304 / stages.length);
    stages.forEach((stage, i) => {
      const row = addGroup(group, 70, i * pitch + 4);
      const weight = stage === stats.bottleneck ? 'bold' : 'normal';
      addText(row, stage, -8, (pitch - 8) / 2, {'text-anchor': 'end', 'font-weight': weight});
      addStackedBar(
          row, cycleKinds.map((kind) => ({...kind, value: value(stage, kind)})), halfWidth - 70,
          pitch - 8);
    });
    const seen = cycleKinds.filter(
        (kind) => stages.some((stage) => value(stage, kind) > stats.cycles / 1000));
    return 308 + addLegend(addGroup(group, 70, 308), seen, halfWidth - 70);
  });
}

// Each step is what came in, its count, and its losses by cause.
function funnelSteps(s) {
  return [
    [
      'triangles submitted', s['triangles.submitted'],
      {'out of view': s['triangles.outside'], 'not finite': s['triangles.not_finite']}
    ],
    [
      'triangles after clip', s['triangles.after_clip'], {
        'facing': s['triangles.culled.facing'],
        'no sample': s['triangles.culled.no_sample'],
        'zero area': s['triangles.culled.zero_area']
      }
    ],
    ['tiles tested', s['tiles.tested'], {'outside': s['tiles.rejected']}],
    ['tiles emitted', s['tiles.emitted'], {'Hi-Z': s['hiz.rejected']}],
    ['stamps tested', s['stamps.tested'], {'empty': s['stamps.empty']}],
    ['quads emitted', s['quads.emitted'], {'early-Z': s['early_z.quads_killed']}],
    ['lanes shaded', 4 * s['quads.shaded'], {'helpers': s['pixels.helpers']}],
    [
      'samples covered', s['samples.covered'], {
        'early-Z': s['early_z.samples_killed'],
        'discarded': s['samples.discarded'],
        'late-Z': s['samples.failed_late']
      }
    ],
  ];
}

function addFunnel(parent, stats) {
  const lossColors = ['#f0a848', '#f8d29a', '#d9803a'];
  const heading = {
    name: 'funnel',
    title: 'The funnel from triangles to samples',
    subtitle: 'What each step took in, the share that went on, and why the rest did not',
  };
  addFigure(parent, heading, (group) => {
    const [left, pitch, width] = [132, 41, halfWidth - 132];
    const steps = funnelSteps(stats);
    steps.forEach(([label, total, causes], i) => {
      const row = addGroup(group, left, i * pitch + 4);
      addText(row, count(total), -8, 7, {'text-anchor': 'end', 'font-weight': 'bold'});
      addText(row, label, -8, 21, {'text-anchor': 'end', fill: muted});
      const losses = Object.entries(causes)
                         .map(([cause, value], k) => ({label: cause, value, color: lossColors[k]}))
                         .filter((loss) => loss.value > 0);
      const kept = total - d3.sum(losses, (loss) => loss.value);
      addStackedBar(
          row, [{label: 'went on', value: kept, color: blue, dark: true}, ...losses], width, 19);
      addText(
          row, losses.map((loss) => `${loss.label} ${count(loss.value)}`).join(' · '), width, 28,
          {'text-anchor': 'end', 'font-size': 11, fill: '#8a4d08'});
    });
    return steps.length * pitch + 4;
  });
}

function addCostliestDraws(parent, {draws, drawCount, cycles}) {
  const heading = {
    name: 'draws',
    title: draws.length < drawCount ? `The ${draws.length} costliest of ${count(drawCount)} draws` :
                                      'The cost of each draw',
    subtitle: 'Draws overlap in the pipeline. Each is charged the cycles by which it lengthened ' +
        'the frame so far',
    width: fullWidth,
  };
  const columns = [
    ['cycles', (draw) => count(draw.cycles)],
    ['of the frame', (draw) => percent(ratio(draw.cycles, cycles))],
    ['triangles', (draw) => count(draw.triangles)],
    ['stamps', (draw) => count(draw.stamps)],
    ['quads shaded', (draw) => count(draw.quads)],
    ['helper lanes', (draw) => percent(ratio(4 * draw.quads - draw.pixels, 4 * draw.quads))],
  ];
  addFigure(parent, heading, (group) => {
    const right = (k) => fullWidth - 98 * (columns.length - 1 - k);
    const label = (draw) => fit(`#${draw.index} ${draw.name}`, 260);
    const left = d3.max(draws, (draw) => textWidth(label(draw))) + 12;
    const x = d3.scale.linear().domain([0, draws[0].cycles]).range([0, right(0) - 90 - left]);
    const end = {'text-anchor': 'end'};
    columns.forEach(([name], k) => addText(group, name, right(k), 6, {...end, fill: muted}));
    draws.forEach((draw, i) => {
      const y = 28 + 22 * i;
      add(group, 'line', {x2: fullWidth, y1: y - 11, y2: y - 11, stroke: faint});
      addTip(addText(group, label(draw), 0, y), draw.name);
      add(group, 'rect', {x: left, y: y - 7, width: x(draw.cycles), height: 14, fill: blue});
      columns.forEach(([, text], k) => addText(group, text(draw), right(k), y, end));
    });
    return 20 + 22 * draws.length;
  });
}
