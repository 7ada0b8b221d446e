"""What the services say to each other and to the outside: operations, events and errors. No I/O."""
