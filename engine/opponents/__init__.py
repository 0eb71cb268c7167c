"""The computer's ways of playing. Each gives its candidate moves, and `Choice.draw` picks one."""
