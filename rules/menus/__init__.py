"""What the buttons and menus offer, so that a fight can be played with no typing."""
