// A chart is one SVG element that holds its own title and styles, so that it saves as it looks.

const fullWidth = 1160;
const halfWidth = 570;
const headerHeight = 46;

function add(parent, tag, attributes = {}) { return parent.append(tag).attr(attributes); }

function addGroup(parent, x, y) { return add(parent, 'g', {transform: `translate(${x},${y})`}); }

// `y` is the middle of the line.
function addText(parent, text, x, y, attributes = {}) {
  return add(parent, 'text', {x, y, dy: '0.35em', fill: ink, ...attributes}).text(text);
}

function addTip(mark, text) { mark.append('title').text(text); }

// As a file, with a margin.
function svgText(chart) {
  const svg = chart.cloneNode(true);
  const [width, height] = ['width', 'height'].map((side) => Number(svg.getAttribute(side)) + 24);
  d3.select(svg).attr({width, height, viewBox: `-12 -12 ${width} ${height}`});
  d3.select(svg.firstChild).attr({x: -12, y: -12});
  // XML cannot hold control characters, which a name may have.
  return new XMLSerializer().serializeToString(svg).replace(/[^\t\n -\ufffd]/g, '\ufffd');
}

function download(name, svg) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([svgText(svg)], {type: 'image/svg+xml'}));
  link.download = `${name}.svg`;
  link.click();
}

// draw(group) fills the space under the title, and returns the height that it used.
function addFigure(parent, {name, title, subtitle, width = halfWidth}, draw) {
  const figure = add(parent, 'figure', {id: name});
  const svg = add(figure, 'svg', {'font-family': 'Helvetica, Arial, sans-serif', 'font-size': 12});
  add(svg, 'rect', {width: '100%', height: '100%', fill: '#fff'});
  addText(svg, fit(title, width - 120, 16), 0, 12, {'font-size': 15, 'font-weight': 'bold'});
  addText(svg, fit(subtitle, width), 0, 31, {fill: muted});
  const height = Math.ceil(headerHeight + draw(addGroup(svg, 0, headerHeight)));
  svg.attr({width, height, viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': title});
  figure.append('button').text('Save SVG').on('click', () => download(name, svg.node()));
}

// For scripts/save-chart: with #save=NAME, the page becomes that chart's SVG file, in base64.
// It names any option that no menu shows, since that would be the wrong chart.
function answerSaveRequest() {
  const name = pageOptions().get('save');
  if (name === null) return;
  const figures = Array.from(document.querySelectorAll('figure'));
  const figure = figures.find((one) => one.id === name);
  const bytes = figure ? new TextEncoder().encode(svgText(figure.firstChild)) : [];
  const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const menus = Array.from(document.querySelectorAll('select'));
  const shown = ([key, value]) => menus.some((menu) => menu.name === key && menu.value === value);
  const unknown = [...pageOptions()].filter((option) => option[0] !== 'save' && !shown(option));
  document.body.textContent = [
    '',
    `charts: ${figures.map((one) => one.id).join(' ')}`,
    `unknown: ${unknown.map((option) => option.join('=')).join(' ')}`,
    `svg: ${encoded}`,
    '',
  ].join('\n');
}
