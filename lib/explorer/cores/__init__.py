"""What works out the next generation. See "How the cores work" in docs/speed.md."""
