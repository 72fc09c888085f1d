"""Games drawn as lines of text. They hold colour codes, which `click.echo` drops off a terminal."""
