/** Finds the built-ins that some files use and some browsers lack. Types tell an array's `at` from anyone else's. */
import data from "@mdn/browser-compat-data";
import ts from "typescript";

const { builtins, regular_expressions: patterns } = data.javascript;
/** TypeScript's names for what MDN has under another. */
const OWNERS = [
  [/Constructor$|^Readonly/, ""],
  [/^IteratorObject$/, "Iterator"],
  [/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/, "TypedArray"],
];

function lacking(feature, floor) {
  const support = feature?.__compat?.support;
  const has = (browser) =>
    [support[browser]].flat().some(({ version_added: added, version_removed, flags, prefix, alternative_name }) => {
      const isPlain = !flags && !prefix && !alternative_name;
      const isThere = (version) => Bun.semver.satisfies(semverOf(floor[browser]), `>=${version.replace("≤", "")}`);
      return isPlain && /\d/.test(added) && isThere(added) && !(/\d/.test(version_removed) && isThere(version_removed));
    });
  return support ? Object.keys(floor).filter((browser) => !has(browser)) : [];
}

const semverOf = (version) => `${version}.0.0`.split(".").slice(0, 3).join(".");

/** By a member's name, or a global's, the features with that name that some browser lacks. */
function newFeatures(floor) {
  const features = new Map();
  function note(name, owner, feature) {
    const browsers = lacking(feature, floor);
    if (browsers.length > 0) features.set(name, { __proto__: null, ...features.get(name), [owner]: browsers });
  }
  for (const [owner, members] of [...Object.entries(builtins), ...Object.entries(data.api)]) {
    note(owner, "", members);
    // The use of such a class is found where it is named or handed out.
    if (lacking(members, floor).length > 0) continue;
    for (const [key, member] of Object.entries(members)) {
      const name = key.replace(/_static$/, "");
      note(name, owner, member);
      if (owner === "Window") note(name, "", member);
    }
  }
  return features;
}

/** Each use, as `file:line feature lacks in browsers`. */
export function tooNewIn(files, floor) {
  const features = newFeatures(floor);
  const program = ts.createProgram(files, {
    lib: ["lib.esnext.d.ts", "lib.dom.d.ts"],
    module: ts.ModuleKind.Preserve,
    types: [],
  });
  const checker = program.getTypeChecker();

  function* usesAt(node) {
    if (ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using) {
      yield ["Symbol.dispose", lacking(builtins.Symbol.dispose, floor)];
    }
    if (ts.isRegularExpressionLiteral(node)) {
      if (/\(\?<[=!]/.test(node.text)) yield ["lookbehind_assertion", lacking(patterns.lookbehind_assertion, floor)];
      if (/\/\w*v\w*$/.test(node.text)) yield ["RegExp.unicodeSets", lacking(builtins.RegExp.unicodeSets, floor)];
    }
    const owners = ts.isIdentifier(node) && features.get(node.text);
    if (!owners) return;
    const { parent } = node;
    const from = ts.isBindingElement(parent) ? parent.parent : parent.name === node && parent.expression;
    const type = from && checker.getTypeAtLocation(from).getNonNullableType();
    const symbol = type ? type.getProperty(node.text) : checker.getSymbolAtLocation(node);
    const declared = symbol?.declarations?.find((one) => program.isSourceFileDefaultLibrary(one.getSourceFile()));
    if (!declared) return;
    // A static member of the DOM is declared in the type of a variable, and many others in a mixin.
    const holder = ts.findAncestor(declared.parent, (above) => above.name)?.name.text ?? "";
    for (const name of type ? [holder, ...namesOf(type)] : [holder]) {
      const owner = OWNERS.reduce((text, [from, to]) => text.replace(from, to), name);
      if (owners[owner]) return yield [owner ? `${owner}.${node.text}` : node.text, owners[owner]];
    }
  }

  function namesOf(type) {
    const bases = type.isClassOrInterface() ? checker.getBaseTypes(type) : (type.types ?? []);
    return [type.symbol?.name ?? [], ...bases.map(namesOf)].flat();
  }

  const found = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    function visit(node) {
      if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
      for (const [feature, browsers] of usesAt(node)) {
        const { line } = source.getLineAndCharacterOfPosition(node.getStart());
        if (browsers.length > 0) found.push(`${file}:${line + 1} ${feature} is too new for ${browsers.join(", ")}`);
      }
      node.forEachChild(visit);
    }
    visit(source);
  }
  return found;
}

const { properties, selectors, types, "at-rules": atRules } = data.css;
const STYLE_WORDS = [
  [/[{;]\s*([a-z-]+):/g, properties],
  [/\S:([a-z-]+)/g, selectors],
  [/@([a-z-]+)/g, atRules],
  [/([a-z-]+)\(/g, { ...types.color, ...types }],
];

/** The properties, selectors, at-rules and functions of a style sheet that some browser lacks. */
export function tooNewStylesIn(text, floor) {
  return STYLE_WORDS.flatMap(([pattern, features]) =>
    [...text.matchAll(pattern)].map(([, word]) => word).filter((word) => lacking(features[word], floor).length > 0),
  );
}
