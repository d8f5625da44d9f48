import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


@pytest.fixture
def ax():
    """Axes of a small figure, which pyplot knows nothing of."""
    return FigureCanvasAgg(Figure(figsize=(4, 3), dpi=50)).figure.subplots()
