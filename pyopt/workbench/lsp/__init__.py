"""The language server. It holds texts and their indexes; reading and passes happen in workers."""
