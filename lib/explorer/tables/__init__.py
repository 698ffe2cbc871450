"""The drive's tables of rules, runs and ships, which the desktop's surveys build."""
