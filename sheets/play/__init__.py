"""Playing a battle: the controller, who may do what, the forms, and what each viewer sees."""
