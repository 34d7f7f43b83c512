"""What the pages share: settings and links, the live view, figures and the theme."""
