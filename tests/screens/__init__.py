"""A module for each feature, whose `screens(send, names)` gives its pages for tests/tour.py."""
