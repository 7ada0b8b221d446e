"""Reading an edit: what a customer would be told differently."""
