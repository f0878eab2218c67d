"""An exam on paper: the variants, their key and their solutions."""
