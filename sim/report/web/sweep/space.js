// The points of a sweep, by workload and by the values of the varied keys.

const meanName = 'geometric mean';

// What a geometric mean over the workloads is taken of.
const averaged = ['cycles', 'speedup'];

const costs = [
  {
    name: 'sram_bits',
    figure: 'pareto-sram',
    label: 'SRAM bits',
    note: 'SRAM bits are those of the queues, tables and caches.'
  },
  {
    name: 'cost.gates',
    figure: 'pareto-gates',
    label: 'NAND2-equivalent gates',
    note: 'Gates are an estimate, and only of the stages that have RTL.'
  },
];

function geometricMean(values) {
  return values.every((value) => value > 0) ? Math.exp(d3.mean(values, Math.log)) : undefined;
}

// The ends of paths, unless two of them end alike.
function shortNames(paths) {
  const ends = paths.map((path) => path.split('/').pop());
  return new Set(ends).size === paths.length && ends.every(Boolean) ? ends : paths;
}

class Space {
  constructor({keys, columns, points}) {
    this.keys = keys;
    this.points = points;
    this.columns = new Map(columns.map((name, index) => [name, index]));
    const paths = [...new Set(points.map((point) => point.workload))];
    this.workloads = shortNames(paths).map((name, i) => ({name, path: paths[i]}));
    this.byPlace = new Map(points.map((p) => [JSON.stringify([p.workload, p.values]), p]));
  }

  // The workloads, and then their mean if the statistic has one.
  workloadsFor(statistic) {
    const hasMean = this.workloads.length > 1 && averaged.includes(statistic);
    return hasMean ? [...this.workloads, {name: meanName, isMean: true}] : this.workloads;
  }

  nameOf(point) { return this.workloads.find((one) => one.path === point.workload).name; }

  // Undefined for the mean, and for a point that was not run.
  point(workload, values) { return this.byPlace.get(JSON.stringify([workload.path, values])); }

  numberOf(point, statistic) {
    const value = point && point.numbers ? point.numbers[this.columns.get(statistic)] : undefined;
    return value === null ? undefined : value;
  }

  // Undefined if there is no result. A mean needs one from every workload.
  number(workload, values, statistic) {
    if (!workload.isMean) return this.numberOf(this.point(workload, values), statistic);
    return geometricMean(this.workloads.map((one) => this.number(one, values, statistic)));
  }

  // Each list of values that some point has.
  configurations() {
    return [...new Map(this.points.map(({values}) => [JSON.stringify(values), values])).values()];
  }

  describe(values, keys = this.keys) {
    return keys.map((key) => `${key.name} = ${values[this.keys.indexOf(key)]}`).join(', ');
  }
}
