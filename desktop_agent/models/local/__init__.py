"""A model that llama.cpp runs on this machine, in a child process."""
