// The little of WASI that the C library imports. The engine has no files, clock or environment. It writes only the
// reason for a crash, which becomes part of the error.

const success = 0;
const badDescriptor = 8;

/** None of these functions throws. */
export function wasiImports(memory: WebAssembly.Memory, write: (text: string) => void): WebAssembly.ModuleImports {
  return {
    fd_close: () => badDescriptor,
    fd_seek: () => badDescriptor,
    fd_write(_descriptor: number, pieces: number, count: number, written: number): number {
      const view = new DataView(memory.buffer);
      let total = 0;
      for (let piece = pieces >>> 0; count > 0; --count, piece += 8) {
        const size = view.getUint32(piece + 4, true);
        write(new TextDecoder().decode(new Uint8Array(memory.buffer, view.getUint32(piece, true), size)));
        total += size;
      }
      view.setUint32(written >>> 0, total, true);
      return success;
    },
  };
}
