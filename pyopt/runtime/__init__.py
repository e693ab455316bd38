"""What interpreted and compiled code share: errors, dtypes, layouts, arguments and printing."""
