"""The menus, and what their choices do. The full screen and `--plain` both show them."""
