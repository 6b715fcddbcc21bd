// Cycles against each cost. Keys that change the work are held, so that like is compared with like.

function machinesOf(space, view, cost) {
  const sameWork = (values) =>
      space.keys.every((k, i) => !k.changesWork || values[i] === view.held[i]);
  return space.configurations()
      .filter(sameWork)
      .map((values) => ({
             values,
             cycles: space.number(view.workload, values, 'cycles'),
             cost: d3.max(space.workloads, (one) => space.number(one, values, cost.name)),
           }))
      .filter((machine) => machine.cycles !== undefined && machine.cost !== undefined);
}

// Those that no other beats, by rising cost. Of equal ones, the first.
function paretoFront(machines) {
  const front = [];
  for (const machine of [...machines].sort((a, b) => a.cost - b.cost || a.cycles - b.cycles)) {
    if (front.length === 0 || machine.cycles < front[front.length - 1].cycles) front.push(machine);
  }
  return front;
}

// Lists the front by the numbers on the plot. Returns its height.
function addFrontTable(group, space, front, keys, cost) {
  const shown = front.slice(0, 30);
  const columns = [
    ...keys.map((key) => [key.name, (machine) => machine.values[space.keys.indexOf(key)]]),
    [cost.name, (machine) => exact(machine.cost)],
    ['cycles', (machine) => count(Math.round(machine.cycles))],
  ];
  const pitch = Math.min(130, (halfWidth - 30) / columns.length);
  columns.forEach(([name, text], k) => {
    const [x, end] = [30 + (k + 1) * pitch, {'text-anchor': 'end', 'font-size': 11}];
    addText(group, fit(name, pitch - 6, 11), x, 8, {...end, fill: muted});
    shown.forEach((one, i) => addText(group, fit(text(one), pitch - 6, 11), x, 26 + 16 * i, end));
  });
  shown.forEach(
      (_, i) => addText(
          group, i + 1, 24, 26 + 16 * i, {'text-anchor': 'end', 'font-size': 11, fill: blue}));
  const rest = front.length - shown.length;
  if (rest > 0) addText(group, `and ${rest} more`, 30, 26 + 16 * shown.length, {fill: muted});
  return 22 + 16 * (shown.length + (rest > 0 ? 1 : 0));
}

function addParetoPlot(plot, space, view, machines, front, cost, [width, height]) {
  const x = valueAxis(machines.map((machine) => machine.cost), [0, width], view.log);
  const y = valueAxis(machines.map((machine) => machine.cycles), [height, 0], view.log);
  addLeftAxis(plot, y.scale, width, `cycles${y.suffix}`, y);
  addBottomAxis(plot, x.scale, height, cost.label + x.suffix, x);
  const place = (machine) => [x.scale(machine.cost), y.scale(machine.cycles)];
  const steps = d3.svg.line().interpolate('step-after')(front.map(place));
  add(plot, 'path', {d: steps, fill: 'none', stroke: blue, 'stroke-width': 1.5});
  const best = new Set(front);
  for (const machine of [...machines.filter((one) => !best.has(one)), ...front]) {
    const [cx, cy] = place(machine);
    const look = best.has(machine) ? {r: 4.5, fill: blue, class: 'front'} : {r: 3, fill: '#b4bcc7'};
    addTip(
        add(plot, 'circle', {cx, cy, ...look}),
        `${space.describe(machine.values)}\n${exact(machine.cycles)} cycles\n` +
            `${exact(machine.cost)} ${cost.label}`);
  }
  // Under and to the left of the front there is no point to hide. Near ones share a label.
  const labels = [];
  front.map(place).forEach(([cx, cy], i) => {
    const open = labels[labels.length - 1];
    if (open && cx - open.cx < 24 && cy - open.cy < 12) {
      open.text = `${open.first}–${i + 1}`;
    } else {
      labels.push({cx, cy, first: i + 1, text: i + 1});
    }
  });
  for (const {cx, cy, text} of labels) {
    addText(plot, text, cx - 7, cy + 9, {'text-anchor': 'end', 'font-size': 11, fill: blue});
  }
}

function addParetoFront(parent, space, view, cost) {
  const machines = machinesOf(space, view, cost);
  if (new Set(machines.map((machine) => machine.cost)).size < 2) {
    addNote(parent, `These machines do not differ in ${cost.label}, so there is no front to draw.`);
    return;
  }
  const front = paretoFront(machines);
  const held = space.keys.filter((key) => key.changesWork);
  const heading = {
    name: cost.figure,
    title: `Cycles against ${cost.label}`,
    subtitle: [
      view.workload.isMean ? 'Geometric mean of the workloads' : view.workload.name,
      space.describe(view.held, held),
      `${front.length} of ${plural(machines.length, 'machine')} on the Pareto front`
    ].filter(Boolean)
                  .join(' · '),
  };
  addFigure(parent, heading, (group) => {
    const size = [halfWidth - 82, 280];
    addParetoPlot(addGroup(group, 62, 8), space, view, machines, front, cost, size);
    const top = size[1] + 58;
    const keys = space.keys.filter((key) => !key.changesWork);
    return top + addFrontTable(addGroup(group, 0, top), space, front, keys, cost);
  });
}

function addParetoFronts(parent, space, view) {
  const known = costs.filter((cost) => space.columns.has(cost.name));
  if (known.length === 0 || space.keys.every((key) => key.changesWork)) return;

  const charts =
      addSection(parent, 'Cycles against cost', known.map((cost) => cost.note).join(' '));
  const controls = parent.insert('div', () => charts.node()).attr('class', 'controls');
  const names = space.workloadsFor('cycles').map((workload) => workload.name);
  if (names.length > 1) addChoice(controls, 'Workload', 'workload', names, view.workload.name);
  addHeldChoices(controls, space, view, space.keys.filter((key) => key.changesWork));
  known.forEach((cost) => addParetoFront(charts, space, view, cost));
}
