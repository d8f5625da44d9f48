import threading

this_thread: threading.local

class Cancelled(BaseException): ...
