"""The built-in rules, one module each. A module's name is its rule's id, and its docstring the rule's manual."""
