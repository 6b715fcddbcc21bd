// Numbers and names as text.

const count = d3.format(',');

function percent(share) { return `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`; }

// Three significant digits, with k, M or G from a thousand up.
function short(value) {
  const rounded = Number(value.toPrecision(3));
  const prefix =
      [[1e12, 'T'], [1e9, 'G'], [1e6, 'M'], [1e3, 'k']].find(([size]) => Math.abs(rounded) >= size);
  return prefix ? `${Number((rounded / prefix[0]).toPrecision(3))}${prefix[1]}` : `${rounded}`;
}

function exact(value) { return count(Number.isInteger(value) ? value : +value.toPrecision(5)); }

function plural(number, noun) { return `${count(number)} ${noun}${number === 1 ? '' : 's'}`; }

function ratio(part, whole) { return whole > 0 ? part / whole : 0; }

const ruler = document.createElement('canvas').getContext('2d');

function textWidth(text, size = 12) {
  ruler.font = `${size}px Helvetica, Arial, sans-serif`;
  return ruler.measureText(text).width;
}

// Drops letters from the middle until the text fits.
function fit(text, width, size = 12) {
  const letters = Array.from(text);
  let fitted = text;
  for (let kept = Math.min(letters.length >> 1, 200); kept > 0 && textWidth(fitted, size) > width;
       --kept) {
    fitted = `${letters.slice(0, kept).join('')}…${letters.slice(-kept).join('')}`;
  }
  return fitted;
}
