"""The screens of a battle that every turn scheme shares."""
