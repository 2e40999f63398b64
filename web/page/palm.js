// Calls the emulator. src/lib.rs has its functions, and src/page.rs what it calls in return.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @typedef {object} Outputs
 * @property {(screen: ImageData | null) => void} paint The screen, or null if the game is closed.
 * @property {(words: string) => void} say
 * @property {(hertz: number, milliseconds: number, amplitude: number) => void} tone
 */

/**
 * @callback Call Throws if the function fails.
 * @param {"start" | "input" | "clock" | "advance" | "save" | "code" | "offer" | "check" | "merge"} name
 * @param {...(number | string | Bytes)} values
 * @returns {{ result: number, backup?: Bytes, reply?: string }} With any backup or text that it has handed over.
 */

/**
 * @param {Bytes} wasm
 * @param {Outputs} outputs
 * @returns {Promise<Call>}
 */
export async function loadPalm(wasm, { paint, say, tone }) {
  /** @type {{ waiting: Uint8Array[], failure?: string, backup?: Bytes, reply?: string }} */
  let current;
  const heap = () => /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer;
  /** @type {(at: number, length: number) => Bytes} */
  const bytes = (at, length) => new Uint8Array(heap(), at, length).slice();
  /** @type {(at: number, length: number) => string} */
  const text = (at, length) => new TextDecoder().decode(bytes(at, length));

  /** @type {Record<string, (a: number, b: number, c: number) => unknown>} */
  const page = {
    take: (at) => new Uint8Array(heap()).set(current.waiting.shift() ?? [], at),
    fail: (at, length) => (current.failure = text(at, length)),
    keep: (at, length) => (current.backup = bytes(at, length)),
    reply: (at, length) => (current.reply = text(at, length)),
    say: (at, length) => say(text(at, length)),
    paint: (at, side) => paint(side ? new ImageData(new Uint8ClampedArray(heap(), at, side * side * 4), side) : null),
    tone,
  };
  const { instance } = await WebAssembly.instantiate(wasm, { page });

  return (name, ...values) => {
    current = { waiting: [] };
    const numbers = values.map((value) => {
      if (typeof value === "number") return value;
      const data = typeof value === "string" ? new TextEncoder().encode(value) : value;
      current.waiting.push(data);
      return data.length;
    });
    const result = /** @type {(...numbers: number[]) => number} */ (instance.exports[name])(...numbers);
    if (current.failure) throw new Error(current.failure);
    return { result, backup: current.backup, reply: current.reply };
  };
}
