// Works with the paths of states, such as "Air/Jump".

/** The parent of a top-level state is "". */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Returns true if `path` is `ancestor`, or is inside it. Every state is inside "*". */
export function isWithin(path: string, ancestor: string): boolean {
  return ancestor === "*" || path === ancestor || path.startsWith(`${ancestor}/`);
}

/** Returns what to write in a `to` cell: the state's own name, unless another state has that name too. */
export function targetName(path: string, all: readonly string[]): string {
  const nameOf = (other: string): string => other.slice(other.lastIndexOf("/") + 1);
  const namesakes = all.filter((other) => nameOf(other).toLowerCase() === nameOf(path).toLowerCase());
  return namesakes.length > 1 ? path : nameOf(path);
}
