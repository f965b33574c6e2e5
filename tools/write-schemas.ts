/** Writes the published JSON Schema from the schema that the reader uses. A test fails when it is out of date. */
import { replayJsonSchema } from "../src/replay/internal.ts";

await Bun.write(
  new URL("../schemas/replay.schema.json", import.meta.url),
  `${JSON.stringify(replayJsonSchema(), null, 2)}\n`,
);
