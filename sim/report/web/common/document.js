// The parts of a page that are not charts. Text goes in through text(), and never as markup.

const main = d3.select('main');

// What follows '#' in the address.
function pageOptions() { return new URLSearchParams(location.hash.slice(1)); }

function addTitle(title) {
  document.title = `${title} - rastersim`;
  main.append('h1').text(title);
}

function addNote(parent, text) { parent.append('p').attr('class', 'note').text(text); }

// `kind` is pass, skipped or fail.
function addVerdict(kind, headline, rest) {
  const box = main.append('div').attr('class', `verdict ${kind}`);
  box.append('b').text(headline);
  box.append('span').text(` ${rest}`);
  return box;
}

// Returns the place for its charts.
function addSection(parent, heading, note) {
  parent.append('h2').text(heading);
  if (note) addNote(parent, note);
  return parent.append('div').attr('class', 'charts');
}

// A column is {name, text(row), number}.
function addTable(parent, columns, rows) {
  const table = parent.append('table');
  const fill = (line, tag, text) => columns.forEach(
      (column) => line.append(tag).classed('number', !!column.number).text(text(column)));
  fill(table.append('tr'), 'th', (column) => column.name);
  rows.forEach((row) => fill(table.append('tr'), 'td', (column) => column.text(row)));
}
