"""The screens of a campaign. They show what `asharena.warband` works out, and decide nothing."""
