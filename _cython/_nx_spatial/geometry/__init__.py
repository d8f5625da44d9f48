"""Kernels on points: distances, k-d trees and proximity graphs."""
