"""Tools for whoever keeps a test suite or reports a bug. They print nothing themselves."""
