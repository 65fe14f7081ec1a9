// Unpacks zip files, which include workbooks.
import { unzipSync } from "fflate";
import { MOST_BYTES, tooLarge } from "../world";

/** XML takes several times the room of its cells. */
const MOST_UNPACKED_BYTES = 4 * MOST_BYTES;

/** All the archives of one world share a budget, so that many small ones cannot fill the memory. */
export class Unpacker {
  private bytesLeft = MOST_UNPACKED_BYTES;

  /** Returns the wanted entries by path. No entry gets more room than the archive declares for it. */
  unpack(name: string, bytes: Uint8Array, isWanted: (path: string) => boolean): Map<string, Uint8Array> {
    let entries: Record<string, Uint8Array>;
    try {
      entries = unzipSync(bytes, {
        filter: (entry) => isWanted(entry.name) && (this.bytesLeft -= entry.originalSize) >= 0,
      });
    } catch {
      throw new Error(`${name} is cut short or damaged. Save it again.`);
    }
    if (this.bytesLeft < 0) throw tooLarge(`Once unpacked, ${name}`, MOST_UNPACKED_BYTES);
    return new Map(Object.entries(entries));
  }
}
