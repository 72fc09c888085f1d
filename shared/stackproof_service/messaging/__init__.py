"""What services send one another over Redis, and the workers that receive it."""
