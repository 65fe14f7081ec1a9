// Describes the runs that the page holds, and what the reader has picked among them.

/**
 * One measure in the runs of one setting. A number that is not finite is null.
 * @typedef {object} Series
 * @property {(number | null)[]} values By run.
 * @property {boolean} bools
 * @property {number | null} mean
 * @property {number | null} deviation
 * @property {number | null} low The 95% interval of the mean is from `low` to `high`.
 * @property {number | null} high
 */

/**
 * @typedef {object} Setting
 * @property {string[]} values By constant.
 * @property {string} command It replays a run, once it has a seed.
 * @property {string[]} seeds By run.
 * @property {string[]} ends By run.
 * @property {Series[]} series
 */

/**
 * @typedef {object} Sweep
 * @property {string} world
 * @property {string} plan
 * @property {string[]} series Their names.
 * @property {{name: string, values: string[]}[]} constants
 * @property {Setting[]} settings Only those that have runs.
 */

/**
 * @typedef {object} View
 * @property {Sweep} sweep
 * @property {Setting} setting
 * @property {number} series The one that the heat map shows.
 * @property {number} across The constant whose values are the heat map's columns, or -1.
 * @property {number} down The same for its rows.
 * @property {{series: number, bin: number, runs: number[], label: string} | null} bar
 * @property {string} seed
 * @property {(change: Partial<View>) => void} update
 */

/** @param {number | null} value @param {boolean} isShare */
export function figure(value, isShare = false) {
  if (value === null) return "–";
  if (isShare) return `${(100 * value).toFixed(1)}%`;
  const digits = Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 };
  return value.toLocaleString("en", digits);
}

/** Returns the indices of the constants that have several values. @param {Sweep} sweep */
export function sweptConstants(sweep) {
  return sweep.constants.flatMap(({ values }, index) => (values.length > 1 ? [index] : []));
}

/** Returns text such as "HP = 10, SPEED = 1.5". @param {Sweep} sweep @param {Setting} setting */
export function settingText(sweep, setting) {
  return sweep.constants.map(({ name }, index) => `${name} = ${setting.values[index]}`).join(", ");
}

/** Returns the least and the greatest. @param {(number | null)[]} values */
export function extent(values) {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (value !== null) [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  return least <= most ? [least, most] : [0, 0];
}
