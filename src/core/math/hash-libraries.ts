/**
 * Holds the libraries that make a hash's bytes to known answers. Their versions are exact and they depend on nothing, so
 * only an override or a patch can change one. No sim can run on another hash, so that throws as the package loads.
 */
import { base64 } from "@scure/base";
import stringify from "fast-json-stable-stringify";
import instantiate, { type XXHashAPI } from "xxhash-wasm";
import { refuseChanged } from "./known-answers.ts";

export function xxhash(): Promise<XXHashAPI> {
  // ticktape-allow async: it finishes while the package loads, before any sim exists
  return instantiate().then(expectKnownAnswers);
}

function expectKnownAnswers(api: XXHashAPI): XXHashAPI {
  // 32 + 8 + 4 + 3 bytes pass through each of the loops of xxh64.
  const bytes = Uint8Array.from({ length: 47 }, (_, index) => 251 * index);
  if (api.h64Raw(bytes) !== 0x1bc176bbf0a0cdf6n || api.h64("a é € 🎲 \ud800") !== 0x516867fdc6fb127fn)
    refuseChanged("the hash", "xxhash-wasm");
  const sorted = stringify({ b: [1e21, -0, null, "é\n"], B: { 9: true, 10: 0.1 }, a: undefined });
  if (sorted !== '{"B":{"10":0.1,"9":true},"b":[1e+21,0,null,"é\\n"]}')
    refuseChanged("the hash", "fast-json-stable-stringify");
  if (base64.encode(Uint8Array.of(251, 255, 191, 1)) !== "+/+/AQ==") refuseChanged("the hash", "@scure/base");
  return api;
}
