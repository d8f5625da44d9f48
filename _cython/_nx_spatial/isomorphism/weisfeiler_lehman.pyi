from hashlib import blake2b

from _nx_spatial.graph.csr import Csr

def relabeled(
    labels: list[str], sides: list[tuple[Csr, str | list[str]]], blank: blake2b
) -> list[str]: ...
