"""The panel and its rule, for people: pictures, recordings, the terminal and words."""
