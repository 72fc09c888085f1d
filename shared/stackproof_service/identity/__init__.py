"""Who a caller is, and the signed values that the platform hands out."""
