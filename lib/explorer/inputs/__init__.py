"""The wheels, the buttons and the console. Each reads the status, and gives commands."""
