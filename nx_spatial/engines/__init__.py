"""What several functions share. An engine picks the kernel and runs the threads."""
