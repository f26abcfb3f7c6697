// The form's fields. Each names a key of the instance, and says how its text becomes YAML and back.

const quoted = { toYaml: (text) => JSON.stringify(text) };

// Whether the first bracket closes at the very end.
function isBracketed(text) {
  let depth = 0;
  const closing = [...text].findIndex((letter) => !(depth += "[{".includes(letter) - "]}".includes(letter)));
  return text.length > 1 && closing === [...text].length - 1;
}

// A field shows a list without its outer brackets, and takes it with them too, as messages write it.
// `beginning` tells such a whole list from one item that has brackets of its own.
const inside = (open, close, beginning) => ({
  toYaml(text, view) {
    const spaced = view.is_graph ? text : text.replace(/:(?=\S)/g, ": ");
    const parted = spaced.replace(/([a-z]\d+)\s+(?=\w)/gi, "$1, ");
    return beginning(view).test(text) && isBracketed(text) ? parted : open + parted + close;
  },
  fromYaml: (yaml) => (yaml.startsWith(open) && yaml.endsWith(close) ? yaml.slice(1, -1) : yaml),
});
const squares = inside("[", "]", (view) => (view.is_graph ? /^\[/ : /^\[\s*[[(a-z]/i));
const moves = inside("[", "]", (view) => (view.is_graph ? /^\[\s*[[{]/ : /^\[\s*(\{|\[\s*[[(a-z])/i));
const clues = inside("{", "}", () => /^[[{]/);
const { fromYaml } = squares;

// Numbers need no brackets or commas. Each is sent by itself, so that a message can name a bad one.
const listed = (text) => `[${(text.match(/[^\s,;()[\]]+/g) ?? []).map((part) => (/^-?\d+$/.test(part) ? part : quoted.toYaml(part))).join(", ")}]`;
const numbers = { toYaml: listed, fromYaml };
const patterns = { toYaml: (text) => `[${(text.match(/[^\s,;()[\]][^;()[\]]*/g) ?? []).map(listed).join(", ")}]`, fromYaml };

// A graph has no sides, and its squares are labels.
const square = {
  toYaml(text, view) {
    if (view.is_graph) return /^("|-?\w+$)/.test(text) ? text : quoted.toYaml(text);
    return /^[([\s]*[-−]?\d/.test(text) ? listed(text) : text;
  },
  fromYaml,
  isWide: (view) => view.sides?.length > 4,
};

const named = (...values) => values.map((value) => [value, value]);
const PIECES = named(
  ...["king", "knight", "wazir", "ferz", "camel", "zebra", "giraffe", "antelope", "rook", "bishop", "queen"],
  ...["3-bishop", "n-bishop", "s-bishop", "n-queen", "s-queen"],
);

// Two fields for two keys. The menu's value is a key and a measure, or a key alone for an expression.
const AIMS = ["minimise", "maximise"];
const isMeasure = (text) => ["turns", "crossings"].includes(text);
const aimsIn = (fields) => AIMS.filter((key) => key in fields);
const isTyping = (editedField) => editedField?.name === "objective"; // a word on its way may be a measure

const aim = {
  key: "minimise", otherKey: "maximise", label: "Best tour", isWide: () => true,
  choices: [
    ["", "any will do"],
    ["minimise turns", "the fewest turns"], ["maximise turns", "the most turns"],
    ["minimise crossings", "the fewest crossings"], ["maximise crossings", "the most crossings"],
    ["minimise", "the least value of…"], ["maximise", "the greatest value of…"],
  ],
  isOffered: (choice, view) => !isMeasure(choice.split(" ")[1]) || Boolean(view.measures?.includes(choice.split(" ")[1])),
  shown: (fields, editedField) => aimsIn(fields).map((key) => (isMeasure(fields[key]) && !isTyping(editedField) ? `${key} ${fields[key]}` : key)).join(" and "),
  changes: (text) => ({ aim: text }),
};

const objective = {
  key: "objective", label: "Expression", hint: "such as step[a1] + step[b2]", isCode: true, isOneLine: true, isWide: () => true,
  isHidden: ({ fields }, editedField) => !aimsIn(fields).some((key) => isTyping(editedField) || !isMeasure(fields[key])),
  shown: (fields) => fields[aimsIn(fields)[0]],
  changes: (text, { fields }) => Object.fromEntries(aimsIn(fields).slice(0, 1).map((key) => [key, text.replaceAll("\n", " ")])),
};

const constraints = {
  key: "constraints", label: "Constraints", hint: "one to a line, such as\nstep[a1] + step[b2] == 10", isCode: true, isWide: () => true,
  help: "Python expressions that the tour must make true, one to a line. They may use step[s], at[k], visited(s), before(s, t), move(s, t), joined(s, t), length, neighbours(s), squares, rows, columns and diagonals.",
};

// A rule that the board cannot have is shown only while the text has it.
const hiddenUnless = (key, isPossible) => (view) => !view.fields[key] && !(view.keys.includes(key) && isPossible(view));

export const FOUR_PATTERNS = "[[4, 2, 1], [4, 1, 3], [1, 2, 4], [3, 1, 4]]";

// By the id of the part of the form that holds them.
export const FIELDS = {
  basics: [
    { key: "piece", label: "Piece", choices: PIECES, isOffered: (choice, view) => view.pieces?.includes(choice) ?? true },
    {
      key: "wrap", label: "Wrap", isOffered: (choice, view) => (choice.includes("twisted") ? view.can_twist : !choice.startsWith("[") || view.sides?.length === 2),
      choices: [
        ["", "no"], ["[false, true]", "left to right"], ["[true, false]", "top to bottom"], ["true", "every way"],
        ["[false, twisted]", "Möbius strip"], ["[true, twisted]", "Klein bottle"], ["[twisted, twisted]", "projective plane"],
      ],
    },
  ],
  rules: [
    { key: "start", label: "Start", ...square },
    { key: "end", label: "End", ...square },
    { key: "direction", label: "Direction", choices: [["", "down, right"], ["[1, -1]", "down, left"], ["[-1, 1]", "up, right"], ["[-1, -1]", "up, left"]] },
    { key: "moves", label: "Exactly so many moves", hint: "the fewest" },
    { key: "max_moves", label: "At most so many moves", hint: "the fewest" },
    {
      key: "lengths", label: "Patterns of lengths", hint: "any, or such as [4, 2, 1], [1, 2, 4]", isWide: () => true, ...patterns,
      help: "The moves' lengths must follow one of these. With the four patterns, the S-bishop joins any two squares of side 8 in three moves, from four dimensions up. A shorter path may exist outside them.",
    },
    { key: "missing", label: "Missing squares", hint: "0", help: "Or 2..5, any, fewest.", suggestions: ["0", "1", "0..2", "any", "fewest"] },
    { key: "closed", label: "Closed", isFlag: true },
    {
      key: "parity", label: "Parity", choices: [["", "none"], ...named("odd", "even")], isWide: () => true,
      help: "Odd: on arrival, each square after the first has an odd number of visited neighbours. Even: an even number, from the third square on.",
    },
    aim,
    objective,
    constraints,
  ],
  "more-rules": [
    {
      key: "visited_neighbours", label: "Visited neighbours", hint: "any", isWide: () => true, ...numbers,
      help: "How many each square may have on arrival, such as 1, 3. With just 1 the tour is a snake.",
    },
    {
      key: "symmetry", label: "Symmetry", isOffered: (choice, view) => !choice || view.turns?.includes(choice),
      choices: [["", "none"], ...named("half-turn", "third-turn", "quarter-turn", "sixth-turn")],
    },
    { key: "uncrossed", label: "Uncrossed", isFlag: true, isHidden: hiddenUnless("uncrossed", (view) => view.measures?.includes("crossings")) },
    {
      key: "rapidly_filling", label: "Rapid filling", choices: [["", "free"], ["true", "required"], ["false", "forbidden"]], isWide: () => true,
      isHidden: hiddenUnless("rapidly_filling", (view) => view.can_twist),
      help: "For an odd king tour: some move completes dF ≥ 1 blocks of 2x2, and finds dN > 2 dF + 1 visited neighbours.",
    },
  ],
  marks: [
    { key: "holes", label: "Holes", hint: "such as a1, c3", ...squares },
    { key: "clues", label: "Clues", hint: "such as 1: a1, 12: c3", ...clues },
    { key: "waypoints", label: "Waypoints, in order", hint: "such as a1, c3, d4", ...squares },
    { key: "required_moves", label: "Required moves", hint: "such as [a1, b3], [c2, d4]", ...moves },
    { key: "forbidden_moves", label: "Forbidden moves", hint: "such as {from: a1, to: a2}", ...moves },
    { key: "name", label: "Title", ...quoted },
  ].map((field) => ({ ...field, isWide: () => true })),
};

// The board's size and the kind of problem are laid out in index.html.
const LAID_OUT = [{ key: "board", otherKey: "grid", label: "Board" }, { key: "problem", label: "Find" }];

export const fieldOf = (key) => key && [...Object.values(FIELDS).flat(), ...LAID_OUT].find((one) => [one.key, one.otherKey].includes(key));

// A mistake within an objective belongs to its expression, and any other to the menu.
// One in a drawing belongs to the text, which has its lines.
export function faultyField({ key, in_field }, { fields }) {
  if (key === "board" && fields.board?.trim().includes("\n")) return undefined;
  return in_field && AIMS.includes(key) ? objective : fieldOf(key);
}
