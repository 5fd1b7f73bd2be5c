"""The page's web server: who gets in, and what is answered."""
