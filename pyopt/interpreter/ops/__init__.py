"""What each op means: a module for each dialect, imported when one of its ops first runs."""
