/** A function's parameters as its source writes them, defaults included. Types are gone by the time that it runs. */

/** A whole string literal, or any one character. */
const TOKEN = /(["'`])(?:\\.|(?!\1)[^\\])*\1|./gs;

export function parametersOf(source: string): string[] {
  const bare = /^([\w$]+)\s*=>/.exec(source);
  if (bare) return [bare[1]];
  const parameters = [""];
  let depth = 0;
  for (const [token] of source.slice(source.indexOf("(") + 1).matchAll(TOKEN)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token) && --depth < 0) break;
    if (token === "," && depth === 0) parameters.push("");
    else parameters[parameters.length - 1] += token;
  }
  return parameters.map((parameter) => parameter.trim()).filter((parameter) => parameter !== "");
}
