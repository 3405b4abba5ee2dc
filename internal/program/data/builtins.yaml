# Shell builtins.
