const ink = '#1c2430';
const muted = '#5b6675';
const faint = '#e3e7ec';
const blue = '#2a6fb0';
const orange = '#e08a1e';
const red = '#c0262d';

const seriesColors = [
  blue, orange, '#1b9167', '#b5479b', '#56b4e9', '#8c5a2b', '#6a55c2', '#8a9a1b', '#d9534f',
  '#444c57'
];

// Light, so that dark text reads on them. A stage has one colour in every report.
const bottleneckColors = {
  clip: '#d9d0f0',
  tiler: '#c9b6e4',
  setup: '#f7c8dc',
  distribute: '#e2cdb5',
  walker: '#bfe3c0',
  hiz: '#e4eeb0',
  edge: '#b7d7f2',
  quad: '#b4e6e2',
  early_z: '#fbe79a',
  shader: '#fbcf9d',
  memory: '#f3a9a0',
  none: faint,
};

// From light to dark at an even pace, so that it also reads in grey.
const heatColor = d3.scale.linear()
                      .domain([0, 0.25, 0.5, 0.75, 1])
                      .range(['#fdf3c4', '#f9b562', '#e4603f', '#9c2368', '#2d1152'])
                      .interpolate(d3.interpolateLab)
                      .clamp(true);
