"""A class: its roster, challenges, marks and tournaments."""
