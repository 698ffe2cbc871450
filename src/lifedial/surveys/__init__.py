"""What builds the tables on the drive. All but the driver need Numba."""
