"""A graph as arrays, and the plain operations on it that other kernels share."""
