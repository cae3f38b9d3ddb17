"""Random valid operations, with every feature of the language that a plan must cover."""

from graphql import get_named_type, is_abstract_type, is_leaf_type, is_union_type

from stakehouse.api.graphql.schema import SCHEMA

PAGES = ["", "(last: 3)", "(first: 2)", "(last: $size)", "(first: 1, after: $cursor)"]
BAD_PAGES = ["(first: -1)", "(last: 201)", "(first: 1, last: 1)", '(after: "move1_unknown")']
DECLARED = {
    "$id": "ID!",
    "$size": "Int",
    "$cursor": "ID",
    "$yes": "Boolean!",
    "$no": "Boolean = false",
    "$null": "Boolean = true",
    "$key": "String",
}


class RandomQuery:
    def __init__(self, chance):
        self.chance, self.fragments, self.aliases = chance, [], 0

    def operation(self, kind, fields):
        """`fields` are the top ones: each name with its arguments."""
        root = getattr(SCHEMA, f"{kind}_type")
        body = " ".join(
            self.field(root, name, 3 if name == "__type" else 5, arguments) for name, arguments in fields
        )
        text = f"{{ {body} }} {' '.join(self.fragments)}"
        used = [f"{name}: {type}" for name, type in DECLARED.items() if name in text]
        return f"{kind} Asked{'(' + ', '.join(used) + ')' if used else ''} {text}"

    def field(self, kind, name, depth, arguments=None, directive=""):
        field = SCHEMA.get_field(kind, name)
        inner = get_named_type(field.type)
        if arguments is None:
            arguments = self.arguments(field)
        alias = ""
        # An alias keeps apart fields that could not be merged: for their arguments, or their types.
        if arguments or name == "status" or self.chance.random() < 0.03:
            self.aliases += 1
            alias = f"a{self.aliases}: "
        below = "" if is_leaf_type(inner) else self.selection(inner, depth - 1)
        return f"{alias}{name}{arguments} {directive} {below}"

    def arguments(self, field):
        if "last" in field.args:
            return self.chance.choice(BAD_PAGES if self.chance.random() < 0.15 else PAGES)
        if "playSession" in field.args:
            return self.chance.choice(["", "(playSession: 1)", "(playSession: 99)"])
        return "(includeDeprecated: $yes)" if "includeDeprecated" in field.args else ""

    def selection(self, kind, depth):
        fields = {} if is_union_type(kind) else kind.fields
        names = [name for name in fields if depth > 0 or is_leaf_type(get_named_type(fields[name].type))]
        chosen = self.chance.choices([*names, "__typename"], k=self.chance.randint(1, 6))
        parts = [self.field(kind, name, depth, directive=self.directive()) for name in chosen]
        if depth >= 0 and (is_abstract_type(kind) or self.chance.random() < 0.25):
            related = SCHEMA.get_possible_types(kind) if is_abstract_type(kind) else kind.interfaces
            parts.insert(self.chance.randint(0, len(parts)), self.fragment([kind, *related], depth - 1))
        return f"{{ {' '.join(parts)} }}"

    def fragment(self, kinds, depth):
        kind = self.chance.choice(kinds)
        selection = self.selection(kind, depth)
        if self.chance.random() < 0.5:
            condition = "" if kind is kinds[0] and self.chance.random() < 0.5 else f"on {kind}"
            return f"... {condition} {self.directive()} {selection}"
        name = f"F{len(self.fragments)}"
        self.fragments.append(f"fragment {name} on {kind} {selection}")
        return " ".join(f"...{name} {self.directive()}" for _ in range(self.chance.randint(1, 2)))

    def directive(self):
        if self.chance.random() < 0.85:
            return ""
        [condition] = self.chance.choices(["true", "false", "$yes", "$no", "$null"], [9, 9, 9, 9, 1])
        return f"@{self.chance.choice(['skip', 'include'])}(if: {condition})"
