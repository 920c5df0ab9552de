"""What is stored: corpora, their text and links, and the ways in and out."""
