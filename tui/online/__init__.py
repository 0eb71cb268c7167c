"""Playing a friend on another machine. Only the links know the network."""
