"""The one OpenAPI document of all four services. `python -m stackproof_ops.openapi` writes it."""
