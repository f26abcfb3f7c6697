// A square is a list of coordinates. Up to three are drawn, as layer, row and column.

export const padded = (coordinates, filler) => [filler, filler, ...coordinates].slice(-3);

export const same = (a, b) => String(a) === String(b);

export const hasChessNames = (sides) => sides.length === 2 && sides[1] <= 26;

export const fileLetter = (column) => String.fromCharCode(97 + column);

export function nameOf(square, sides) {
  return hasChessNames(sides) ? fileLetter(square[1]) + (sides[0] - square[0]) : `[${square.join(", ")}]`;
}

// The page's texts say "square". Hexagons are cells, and a graph has vertices.
export const worded = (text, { words }) => text.replace(/\bsquares?\b/g, (word) => words?.[word] ?? word);
