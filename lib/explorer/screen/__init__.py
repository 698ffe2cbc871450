"""What reaches the LEDs: the panel, captions, the flash guard and the self test."""
