"""What every cog uses to take a command in and get its answer out."""
