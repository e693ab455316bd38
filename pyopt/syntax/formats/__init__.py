"""The format language: one string gives a Lark rule, the builder and the printer.

| Element | Stands for |
|---|---|
| `` `into` ``, `` `[` `` | A keyword or punctuation |
| `` ` ` ``, ` `` `, `` `\\n` `` | A space, no space, a new line |
| `$field` | A field, in the notation of its sort |
| `type($field)`, `functional-type($a, $b)` | Types; `operands` and `results` name all of them |
| `attr-dict`, `attr-dict-with-keyword` | The attributes that nothing else shows |
| `(... $field^ ...)?`, `(...) : (...)?` | Written where the anchor `^` is present, or else |
| `oilist(... | ...)`, `struct($a, $b)` | Optional clauses in any order; `a = 1, b = 2` |
| `keyword($case)`, `symbol($name)`, `qualified($attribute)` | `add`, `@name`, `#a.b<add>` |
| `custom<Name>($a, type($b), ref($c))` | One of the class's `notations`; it only writes a `ref` |
"""
