// The report of a sweep, from top to bottom.

const mostRows = 500;

function fastestSentence(space) {
  const workload = space.workloadsFor('cycles').slice(-1)[0];
  const ranked = space.configurations()
                     .map((values) => ({values, cycles: space.number(workload, values, 'cycles')}))
                     .filter(({cycles}) => cycles !== undefined)
                     .sort((a, b) => a.cycles - b.cycles);
  if (ranked.length < 2 || space.keys.some((key) => key.changesWork)) return '';
  const [best] = ranked;
  const ties = ranked.filter(({cycles}) => cycles === best.cycles).length - 1;
  const tied = ties > 0 ? `, tied with ${plural(ties, 'other')}` : '';
  return `The fewest cycles${workload.isMean ? ', as a geometric mean,' : ''} are ` +
      `${count(Math.round(best.cycles))}, at ${space.describe(best.values)}${tied}.`;
}

function addSweepVerdict(space) {
  const {points} = space;
  const of = (some) => `${count(some.length)} of ${plural(points.length, 'point')}`;
  const wrong = points.filter((point) => point.check === 'fail');
  const failed = points.filter((point) => point.failure);
  const unchecked = points.filter((point) => !point.failure && point.check !== 'pass');
  if (wrong.length > 0) {
    addVerdict('fail', `The check failed at ${of(wrong)}.`, 'The reasons are below.');
  } else if (failed.length > 0) {
    const rest =
        unchecked.length > 0 ? 'The rest were not checked. ' : 'The rest match the golden model. ';
    addVerdict(
        'skipped', `There is no result for ${of(failed)}.`,
        failed.length < points.length ? rest + fastestSentence(space) : '');
  } else if (unchecked.length > 0) {
    addVerdict('skipped', `The check was skipped at ${of(unchecked)}.`, fastestSentence(space));
  } else {
    addVerdict('pass', `${of(points)} match the golden model.`, fastestSentence(space));
  }
}

function addPointTable(parent, heading, space, points, columns) {
  const note = points.length > mostRows ?
      `The first ${mostRows} of ${count(points.length)}. All are in results.csv.` :
      '';
  addTable(
      addSection(parent, heading, note),
      [
        {name: 'workload', text: (point) => space.nameOf(point)},
        ...space.keys.map((key, i) => ({name: key.name, text: (point) => point.values[i]})),
        ...columns
      ],
      points.slice(0, mostRows));
}

function addFailures(parent, space) {
  const failed = space.points.filter((point) => point.failure)
                     .sort((a, b) => (b.check === 'fail') - (a.check === 'fail'));
  if (failed.length === 0) return;
  addPointTable(
      parent, 'Points without a result', space, failed,
      [{name: 'reason', text: (point) => point.failure}]);
}

function addResults(parent, space, metric) {
  const names = new Set(['cycles', 'speedup', metric, ...costs.map((cost) => cost.name)]);
  const column = (name) => ({
    name,
    number: true,
    text: (point) => {
      const value = space.numberOf(point, name);
      return value === undefined ? '–' : exact(value);
    }
  });
  addPointTable(parent, 'Results', space, space.points.filter((point) => !point.failure), [
    ...[...names].filter((name) => space.columns.has(name)).map(column),
    {name: 'bottleneck', text: (point) => point.bottleneck}
  ]);
}

function drawView(parent, space, firstMetric) {
  const view = currentView(space, firstMetric);
  const wrong = space.points.some((point) => point.check === 'fail');
  if (wrong) addFailures(parent, space);
  if (view.metric && view.x) {
    addControls(parent, space, view);
    addCurves(addSection(parent, 'Curves'), space, view);
    const grids = addSection(parent, 'Grids');
    addValueGrid(grids, space, view);
    addBottleneckGrid(grids, space, view);
    addParetoFronts(parent, space, view);
  }
  if (!wrong) addFailures(parent, space);
  if (view.metric) addResults(parent, space, view.metric);
}

function drawPage(sweep) {
  const space = new Space(sweep);
  addSweepVerdict(space);
  addTitle(
      sweep.title || `Sweep of ${sweep.keys.map((key) => key.name).join(', ') || 'workloads'}`);
  sweep.notes.forEach((note) => addNote(main, note));
  const body = main.append('div');
  drawView(body, space, sweep.metric);
  window.addEventListener('hashchange', () => {
    const {scrollX, scrollY} = window;
    body.selectAll('*').remove();
    drawView(body, space, sweep.metric);
    window.scrollTo(scrollX, scrollY);
  });
  answerSaveRequest();
}
