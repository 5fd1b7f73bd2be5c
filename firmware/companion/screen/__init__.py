"""The screen: from a menu to rows of text, and from those to pixels."""
