"""Discord in and out: each cog turns commands into rule calls and draws what comes back."""
