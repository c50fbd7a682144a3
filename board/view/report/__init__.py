"""A battle as something to post: an illustrated page, and an animated GIF."""
