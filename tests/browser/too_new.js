// Prints each feature in the given scripts and style sheets that an old browser lacks.
// The first argument gives those browsers, as in {"chrome": 103}.
// What came when is MDN's data. TypeScript says which browser interface a name in a script belongs to.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as css from "css-tree";
import ts from "typescript";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const everything = { ...mdn.api, ...mdn.javascript.builtins };
const [oldest, ...files] = process.argv.slice(2);
const browsers = Object.entries(JSON.parse(oldest));
const OLD_UNITS = "px em rem ch vw vh vmin vmax fr deg turn s ms".split(" ");

function unitTooNew(unit) {
  const { container_query_length_units, viewport_percentage_units_dynamic } = mdn.css.types.length;
  if (unit.startsWith("cq")) return tooNew(container_query_length_units);
  return /^[dsl]v/.test(unit) ? tooNew(viewport_percentage_units_dynamic) : !OLD_UNITS.includes(unit);
}

function tooNew(feature) {
  if (!feature?.__compat) return false;
  const since = (spell) =>
    spell.flags || spell.prefix ? Number.NaN : Number.parseFloat(`${spell.version_added}`.replace("≤", ""));
  return browsers.some(
    ([browser, version]) => ![feature.__compat.support[browser]].flat().some((spell) => since(spell) <= version),
  );
}

/** MDN files CSS functions under the types that they make. */
const functionsNamed = (name, within = mdn.css.types) =>
  Object.entries(within).flatMap(([key, inner]) =>
    key === "__compat" ? [] : key === name ? [inner] : functionsNamed(name, inner),
  );

function inStyleSheet(file) {
  const found = [];
  const onParseError = (error) => found.push(`unreadable CSS (${error.message})`);
  css.walk(css.parse(readFileSync(file, "utf8"), { parseCustomProperty: true, onParseError }), function (node) {
    const { type, name, property, unit } = node;
    const owner = this.declaration?.property;
    const prefixedToo = () => this.block?.children.some((other) => other.property === `-webkit-${property}`);
    if (type === "Declaration" && tooNew(mdn.css.properties[property]) && !prefixedToo()) found.push(property);
    if (type === "Identifier" && tooNew(mdn.css.properties[owner]?.[name])) found.push(`${owner}: ${name}`);
    if (type === "Function" && functionsNamed(name).some(tooNew)) found.push(`${name}()`);
    if (type.startsWith("Pseudo") && tooNew(mdn.css.selectors[name])) found.push(`:${name}`);
    if (type === "Atrule" && tooNew(mdn.css["at-rules"][name])) found.push(`@${name}`);
    if (type === "Dimension" && unitTooNew(unit)) found.push(unit);
    if (type === "FeatureRange" && tooNew(mdn.css["at-rules"].media.range_syntax)) found.push("a media range");
    if ((type === "Rule" || type === "Atrule") && this.rule && tooNew(mdn.css.selectors.nesting)) found.push("nesting");
  });
  return found;
}

const program = ts.createProgram(
  files.filter((file) => file.endsWith(".js")),
  { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.NodeNext, types: [] },
);
const checker = program.getTypeChecker();

/** MDN's entries for a name: as a global, or as a member of its owner's type or any that it extends. */
function entriesFor(node) {
  const declarations = checker.getSymbolAtLocation(node)?.declarations ?? [];
  const builtIn = declarations.find((declared) => program.isSourceFileDefaultLibrary(declared.getSourceFile()));
  if (!builtIn) return [];
  if (!ts.isPropertyAccessExpression(node.parent) || node.parent.name !== node) {
    return [everything[node.text], mdn.api.Window[node.text]];
  }
  const { expression } = node.parent;
  const lineage = (type) => [type.symbol?.name, ...(type.getBaseTypes() ?? []).flatMap(lineage)];
  const type = checker.getApparentType(checker.getTypeAtLocation(expression).getNonNullableType());
  const named = everything[expression.getText()];
  if (named) return [named[`${node.text}_static`] ?? named[node.text]];
  return [builtIn.parent.name?.text, ...lineage(type)].map((owner) => everything[owner]?.[node.text]);
}

// Finding a name's type is slow, so it is done only for a name that is too new somewhere.
const suspects = new Set(
  [everything, ...Object.values(everything)]
    .flatMap(Object.entries)
    .filter(([, feature]) => tooNew(feature))
    .map(([name]) => name.replace(/_static$/, "")),
);

function inScript(node, found = []) {
  if (ts.isIdentifier(node) && suspects.has(node.text) && entriesFor(node).some(tooNew)) found.push(node.text);
  ts.forEachChild(node, (child) => void inScript(child, found));
  return found;
}

for (const file of files) {
  const features = file.endsWith(".css") ? inStyleSheet(file) : inScript(program.getSourceFile(file));
  for (const feature of new Set(features)) console.log(`${file}: ${feature}`);
}
