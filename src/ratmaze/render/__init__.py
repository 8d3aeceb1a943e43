"""Arrays and steps in; text, terminal colour, PNG, SVG, GIF and the player out."""
