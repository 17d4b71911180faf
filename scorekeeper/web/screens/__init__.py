"""Internal. A blueprint for each screen, and one for the JSON API."""
