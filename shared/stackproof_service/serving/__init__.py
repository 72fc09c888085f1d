"""Between the sockets and the Flask apps: admission, threads, waiting and times of receipt."""
