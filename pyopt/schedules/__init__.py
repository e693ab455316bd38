"""The transform interpreter: what each op of a script does to its payload."""
