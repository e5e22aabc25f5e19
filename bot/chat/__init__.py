"""An interaction in, a reply out."""
