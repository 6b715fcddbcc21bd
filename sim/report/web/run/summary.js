// The verdict, the headline figures and the settings.

const stageTitles = {
  clip: 'the clipper',
  tiler: 'the tiler',
  setup: 'triangle setup',
  distribute: 'the distributor',
  walker: 'the tile walker',
  hiz: 'Hi-Z',
  edge: 'the edge stage',
  quad: 'the quad emitter',
  early_z: 'early-Z',
  shader: 'the shader',
};

function stagesOf(stats) {
  return Object.keys(stageTitles).filter((s) => `stages.${s}.busy` in stats);
}

function bottleneckSentence(stats) {
  const {bottleneck, cycles} = stats;
  if (bottleneck === undefined) return '';
  if (bottleneck === 'none') return 'No stage had any work.';
  const share = (stage, part) => ratio(stats[`stages.${stage}.${part}`], cycles);
  const total = `of the ${count(cycles)} cycles`;
  if (bottleneck === 'memory') {
    const wait = (stage) => share(stage, 'blocked_by.memory');
    const stage = stagesOf(stats).reduce((a, b) => wait(b) > wait(a) ? b : a);
    return `The bottleneck is memory: ${stageTitles[stage]} waits for it in ` +
        `${percent(wait(stage))} ${total}, and is busy in ${percent(share(stage, 'busy'))}.`;
  }
  const waits = share(bottleneck, 'blocked') - share(bottleneck, 'blocked_by.queue');
  return `The bottleneck is ${stageTitles[bottleneck]}, busy in ` +
      `${percent(stats[`stages.${bottleneck}.utilization`])} ${total}` +
      (waits >= 0.05 ? ` and waiting for memory, depth writes or room in ${percent(waits)}.` : '.');
}

function addRunVerdict({failure, statistics}) {
  if (failure) {
    const where = failure.frame > 0 ? ` in frame ${failure.frame}` : '';
    const rest = 'cycles' in statistics ? 'Do not rely on the figures below.' :
                                          'No frame finished, so there are no figures.';
    addVerdict('fail', `The check failed${where}.`, rest).append('pre').text(failure.message);
  } else {
    const passed = statistics.check === 'pass';
    addVerdict(
        statistics.check,
        passed ? 'Every sample matches the golden model.' : 'This run was not checked.',
        bottleneckSentence(statistics));
  }
}

function describeRun({width, height, samples, rtl, statistics}) {
  const frames = statistics.frame_count;
  return [
    `${width} × ${height} pixels`,
    `${plural(samples, 'sample')} a pixel`,
    frames > 1 && `${count(frames)} frames`,
    rtl && `RTL in the loop: ${rtl}`,
  ].filter(Boolean)
      .join(' · ');
}

function addHeadlineFigures(stats) {
  const row = main.append('div').attr('class', 'figures');
  [[count(stats.cycles), stats.frame_count > 1 ? 'cycles in all' : 'cycles'],
   [`${short(stats['time.ms_per_frame'])} ms`, 'a frame'],
   [short(stats['triangles.per_cycle']), 'triangles a cycle'],
   [short(stats['pixels.per_cycle']), 'pixels a cycle'],
   [percent(stats['quads.efficiency']), 'quad efficiency'],
   [percent(stats['hiz.reject_rate']), 'of tiles killed by Hi-Z'],
   [`${short(stats['memory.gb_per_second'])} GB/s`, 'without colour, texture and vertices'],
  ].forEach(([value, label]) => {
    const figure = row.append('div');
    figure.append('b').text(value);
    figure.append('span').text(label);
  });
}

function addSettings(settings) {
  const list = addSection(
                   main, 'Settings',
                   'Those that differ from the defaults are marked. Point at one for help.')
                   .attr('class', 'settings');
  for (const {key, value, changed, help} of settings) {
    const line = list.append('div').classed('changed', changed).attr('title', help);
    line.append('span').text(key);
    line.append('span').text(value);
  }
}
