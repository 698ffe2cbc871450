"""The wheels, the buttons and the console. Each gives commands."""
