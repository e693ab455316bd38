"""The kernel compiler behind `--optimize-for-cpu`. docs/cpu.md describes its stages."""
