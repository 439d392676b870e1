"""Of Kaggle's environments, only Halite is here."""
