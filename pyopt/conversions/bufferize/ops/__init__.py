"""The answers of each dialect's ops. A module is imported when its dialect is first met."""
