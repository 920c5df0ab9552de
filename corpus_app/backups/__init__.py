"""One file that holds a whole install, whichever database it uses."""
