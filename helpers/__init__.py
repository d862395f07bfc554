"""The methods, data and teaching aids behind the notebooks.

__init__.pyi lists the public names. Each is imported when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
