"""What a link to a page unfolds into in a chat: Open Graph tags, and a picture."""
