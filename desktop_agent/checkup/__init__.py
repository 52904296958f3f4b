"""`doctor` and `model check`: whether this machine and its model are ready."""
