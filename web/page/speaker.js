// The Palm's one voice, a square wave.

/** Palm OS's loudest amplitude, and the gain that it is given. */
const LOUDEST = 64;
const GAIN = 0.08;
/** A note that would come this many seconds late is dropped. */
const MOST_DELAY = 1;

export class Speaker {
  isMuted = false;
  /** @type {AudioContext | undefined} */
  #audio;
  /** When the last note ends, by the audio's clock. */
  #end = 0;
  #timer = 0;

  /** A browser lets sound start only upon a touch or a key, so each of them calls this. */
  wake() {
    if (this.isMuted || !window.AudioContext) return;
    this.#audio ??= new AudioContext();
    this.#audio.resume();
    // Even silence keeps a running context busy.
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#audio?.suspend(), 3000);
  }

  /** @type {import("./palm.js").Outputs["tone"]} */
  play = (hertz, milliseconds, amplitude) => {
    if (this.isMuted || !this.#audio) return;
    this.wake();
    const audio = this.#audio;
    const start = Math.max(audio.currentTime, this.#end);
    if (start > audio.currentTime + MOST_DELAY) return;
    this.#end = start + milliseconds / 1000;
    const note = new OscillatorNode(audio, { type: "square", frequency: hertz });
    note.connect(new GainNode(audio, { gain: (GAIN * amplitude) / LOUDEST })).connect(audio.destination);
    note.start(start);
    note.stop(this.#end);
  };
}
