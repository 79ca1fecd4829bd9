// Labels that come in a row, so that a calendar is labelled in a few strokes.

const SERIES = [
  "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
  "January February March April May June July August September October November December",
  "Mon Tue Wed Thu Fri Sat Sun Mon",
  "a b c d e f g h i j k l m n o p q r s t u v w x y z",
].flatMap((words) => [words, words.toUpperCase()]).map((words) => words.split(" "));

/**
 * @param {string} label
 * @param {(label: string) => boolean} isUsed tells which series a word is in, when it is in two
 * @returns {string} what follows it: 2 after 1, A2 after A1, Feb after Jan, 1 after Dec. Any other word repeats
 */
export function following(label, isUsed) {
  if (/\d$/.test(label)) return label.replace(/\d{1,15}$/, (digits) => String(Number(digits) + 1).padStart(digits.length, "0"));
  const all = SERIES.filter((words) => words.includes(label));
  const series = all.find((words) => isUsed(words[words.indexOf(label) - 1])) ?? all[0];
  return series ? (series[series.indexOf(label) + 1] ?? "1") : label;
}
