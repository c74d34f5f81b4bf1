"""Telling people that it is their turn: on the site, by e-mail, and to a webhook."""
