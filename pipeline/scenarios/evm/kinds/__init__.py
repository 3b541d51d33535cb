"""One module for each kind of contract. Its source has the same name, under data/contracts/."""
