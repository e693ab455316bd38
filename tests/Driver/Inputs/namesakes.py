"""A pass and an op whose names pyopt has too."""

import pyopt
from pyopt.ops import BinaryForm


class Mark(pyopt.Pass, name="convert-scf-to-cf"):
    """Mark the module."""

    def run(self, root):
        root.attributes["my.mark"] = pyopt.StringAttr("was here")


class Add(BinaryForm, name="index.add"):
    pass
