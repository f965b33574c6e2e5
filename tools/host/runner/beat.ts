/** Where game code is, as the bytes that heartbeat.ts writes and the runner reads. */

export const BEAT_BYTES = 256;
/** The first bytes are these four doubles, and the system's name follows. */
export const [COUNT, TICK, ITEM, NAME_BYTES] = [0, 1, 2, 3];
export const NAME_AT = 32;

export interface Beat {
  /** Rises with every beat. */
  readonly count: number;
  readonly tick?: number;
  readonly system?: string;
  readonly item?: number;
}

export function readBeat(bytes: Uint8Array): Beat {
  const numbers = new Float64Array(bytes.buffer, bytes.byteOffset, NAME_AT / 8);
  const system = new TextDecoder().decode(bytes.subarray(NAME_AT, NAME_AT + numbers[NAME_BYTES]));
  return {
    count: numbers[COUNT],
    ...(system && { tick: numbers[TICK], system }),
    ...(numbers[ITEM] > 0 && { item: numbers[ITEM] - 1 }),
  };
}
