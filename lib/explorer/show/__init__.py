"""What plays, and for how long: the show, its runs, tours and favourites."""
