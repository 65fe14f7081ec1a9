// Reads the agents' positions from a frame of the map.
import type { MapFrame } from "../../protocol";

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The agents whose position is finite. The first four arrays have one item for each of them. */
export interface Points {
  ids: Uint32Array;
  xs: Float32Array;
  ys: Float32Array;
  /** Indices of `legend`. */
  states: Uint32Array;
  legend: MapFrame["legend"];
  /** How many points each item of the legend has. */
  counts: Uint32Array;
  bounds: Bounds | undefined;
  /** How many agents of the frame have a position that is infinite or NaN. */
  lost: number;
  /** How many agents the frame is a sample of. */
  total: number;
}

const POINT_BYTES = 16;

function decode(base64: string): DataView {
  // Only recent browsers have this function, which is much faster.
  const { fromBase64 } = Uint8Array as { fromBase64?: (text: string) => Uint8Array };
  if (fromBase64) return new DataView(fromBase64(base64).buffer);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new DataView(bytes.buffer);
}

export function readPoints({ points, legend, total }: MapFrame): Points {
  const data = decode(points);
  const size = Math.floor(data.byteLength / POINT_BYTES);
  const [ids, xs, ys] = [new Uint32Array(size), new Float32Array(size), new Float32Array(size)];
  const [states, counts] = [new Uint32Array(size), new Uint32Array(legend.length)];
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  let count = 0;
  for (let offset = 0; offset < size * POINT_BYTES; offset += POINT_BYTES) {
    const x = data.getFloat32(offset + 4, true);
    const y = data.getFloat32(offset + 8, true);
    if (!Number.isFinite(x) || !Number.isFinite(y)) continue;
    ids[count] = data.getUint32(offset, true);
    xs[count] = x;
    ys[count] = y;
    states[count] = data.getUint32(offset + 12, true);
    counts[states[count++]]++;
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  return {
    ids: ids.subarray(0, count), xs: xs.subarray(0, count), ys: ys.subarray(0, count),
    states: states.subarray(0, count), legend, counts, bounds: count > 0 ? bounds : undefined,
    lost: size - count, total,
  };
}

/** Returns the id of the point with the lowest cost, or undefined if no cost is finite. */
export function cheapest({ ids, xs, ys }: Points, cost: (x: number, y: number) => number): number | undefined {
  let best: number | undefined;
  let lowest = Infinity;
  ids.forEach((id, index) => {
    const own = cost(xs[index], ys[index]);
    if (own < lowest) [best, lowest] = [id, own];
  });
  return best;
}
