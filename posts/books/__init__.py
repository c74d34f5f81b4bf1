"""An Issue or a whole campaign, as an EPUB and as one HTML file."""
