"""What every game must do: the checks of `sonnette check-game`."""
