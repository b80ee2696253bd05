"""The JSON API under /api/v1. Its routes call the same actions as the pages."""
