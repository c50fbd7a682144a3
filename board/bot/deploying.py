def deployment(view, mood):
    return None
