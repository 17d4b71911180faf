"""Internal. The pages, the JSON API and their guards."""
