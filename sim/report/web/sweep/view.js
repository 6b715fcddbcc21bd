// What the reader has chosen to see. It lives in the address, so a link or a script can repeat it.

function currentView(space, firstMetric) {
  const options = pageOptions();
  const {keys} = space;
  const named = (option) => keys.find((key) => key.name === options.get(option));
  const bySize = [...keys].sort((a, b) => b.values.length - a.values.length);
  const x = named('x') || bySize[0];
  const series = [named('series'), ...bySize].find((key) => key && key !== x);
  const metric = [options.get('metric'), firstMetric, 'speedup', 'cycles'].find(
      (name) => space.columns.has(name));
  const usable = space.points.find((point) => !point.failure) || {values: []};
  const held = keys.map(
      (key, i) => [options.get(key.name), key.baseline, usable.values[i]].find(
          (value) => key.values.includes(value)));
  const workloads = space.workloadsFor('cycles');
  const fixed = keys.filter((key) => key !== x && key !== series);
  return {
    metric,
    x,
    series,
    held,
    fixed,
    log: options.get('scale') === 'log',
    workload: workloads.find((one) => one.name === options.get('workload')) ||
        workloads[workloads.length - 1],
    caption: fixed.length > 0 ? `At ${space.describe(held, fixed)}` : '',
    values: (xValue, seriesValue) => keys.map(
        (key, i) => key === x ? xValue :
            key === series    ? seriesValue :
                                held[i]),
  };
}

function addChoice(parent, label, option, values, chosen) {
  const select = parent.append('label').text(label).append('select').attr('name', option);
  values.forEach((value) => select.append('option').attr({value}).text(value));
  select.property('selectedIndex', values.indexOf(chosen)).on('change', () => {
    const options = pageOptions();
    options.set(option, values[select.property('selectedIndex')]);
    location.hash = options.toString();
  });
}

function addHeldChoices(parent, space, view, keys) {
  for (const key of keys) {
    addChoice(parent, key.name, key.name, key.values, view.held[space.keys.indexOf(key)]);
  }
}

function addControls(parent, space, view) {
  const controls = parent.append('div').attr('class', 'controls');
  const names = space.keys.map((key) => key.name);
  addChoice(controls, 'Statistic', 'metric', [...space.columns.keys()].sort(), view.metric);
  addChoice(controls, 'Scale', 'scale', ['linear', 'log'], view.log ? 'log' : 'linear');
  addChoice(controls, 'Across', 'x', names, view.x.name);
  if (view.series) {
    const others = names.filter((name) => name !== view.x.name);
    addChoice(controls, 'A curve or row for each', 'series', others, view.series.name);
  }
  addHeldChoices(controls, space, view, view.fixed);
}

function metricLabel(metric) {
  const known = {
    'speedup': 'speed-up',
    'sram_bits': 'SRAM bits',
    'time.ms_per_frame': 'milliseconds per frame',
    'memory.gb_per_second': 'memory traffic in GB/s',
    'quads.efficiency': 'quad efficiency',
  };
  return known[metric] || metric.replace(/[._]/g, ' ');
}

// The title and subtitle of a chart of the chosen statistic.
function metricHeading(space, view, rest) {
  const label = metricLabel(view.metric);
  const baseline = space.keys.map((key) => key.baseline);
  const meaning = view.metric === 'speedup' ?
      `Relative to ${space.describe(baseline, space.keys.filter((key) => key.baseline !== null))}` :
      `The statistic ${view.metric}`;
  return {
    title: `${label[0].toUpperCase()}${label.slice(1)} ${rest}`,
    subtitle: [view.caption, meaning].filter(Boolean).join('. '),
  };
}

// With two keys, a panel for each workload and a row for each value of the second key. With one, a
// single panel with a row for each workload. A row has a cell for each value of the first.
function panelsOf(space, view, workloads) {
  const row = (label, workload, seriesValue) => ({
    label,
    isMean: workload.isMean,
    cells: view.x.values.map((xValue) => {
      const values = view.values(xValue, seriesValue);
      return {
        point: space.point(workload, values),
        number: space.number(workload, values, view.metric),
        place: `${workload.name}, ${space.describe(values)}`,
      };
    }),
  });
  if (view.series) {
    return workloads.map((workload) => ({
                           title: workload.name,
                           rows: view.series.values.map((value) => row(value, workload, value))
                         }));
  }
  const title = workloads.length === 1 ? workloads[0].name : '';
  return [{title, rows: workloads.map((workload) => row(workload.name, workload))}];
}

function numbersIn(panels) {
  return panels.flatMap((panel) => panel.rows.flatMap((row) => row.cells.map((c) => c.number)))
      .filter((number) => number !== undefined);
}

function cellTip({place, number, point}, metric) {
  if (number === undefined) return `${place}\n${point && point.failure || 'no result'}`;
  return `${place}\n${metric} = ${exact(number)}` +
      (point ? `\nbottleneck: ${point.bottleneck}` : '');
}
